package stage

import "testing"

func TestShopShowsThePartsThatASceneUses(t *testing.T) {
	for handler, want := range map[string]shopUse{
		`{takes: 1ms}`:                         {true, true, true, true, true},
		`{effect: charge}`:                     {ledger: true},
		`{dbCalls: 2}`:                         {database: true},
		`{rules: [{state: paid, dbCalls: 0}]}`: {orders: true},
	} {
		scene := afterAMinute(t, "topics: [orders]\ngroups: [{name: billing, subscribe: {orders: '*'}, handler: "+handler+"}]")
		if got := shopUseOf(scene.World); got != want {
			t.Errorf("%s shows %+v, want %+v", handler, got, want)
		}
	}
}
