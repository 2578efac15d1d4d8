package main

import "fmt"

const mostFaultsShown = 12

// score counts the runs in which one side agrees with RocketMQ, and prints why the others do not.
type score struct {
	side                               string
	same, deliberate, failed, unstaged int
}

func (s *score) add(t *trial, real, ours []observed, excused []deliberate) {
	if faults := t.judge(real, ours, excused); len(faults) > 0 {
		s.failed++
		printFaults(t.name+", "+s.side, faults)
	} else {
		s.count(excused)
	}
}

// count adds a run that has passed.
func (s *score) count(excused []deliberate) {
	if len(excused) > 0 {
		s.deliberate++
	} else {
		s.same++
	}
}

func (s *score) addSimulation(t *trial, real []observed) error {
	simulated, err := simulate(t.Scenario)
	if err != nil {
		return fmt.Errorf("%s: %w", t.name, err)
	}
	s.add(t, real, simulated, t.Differs)
	return nil
}

func (s *score) report() error {
	fmt.Printf("%s: %d runs agree with RocketMQ, %d differ only on purpose, %d cannot be staged, %d fail\n", s.side, s.same, s.deliberate, s.unstaged, s.failed)
	if s.failed > 0 {
		return fmt.Errorf("%s differs from RocketMQ", s.side)
	}
	return nil
}

func printFaults(subject string, faults []string) {
	fmt.Printf("FAIL %s: %d differences\n", subject, len(faults))
	for _, fault := range faults[:min(len(faults), mostFaultsShown)] {
		fmt.Println("    " + fault)
	}
}
