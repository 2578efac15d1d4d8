# error.code.sql.<Code> translates a mistake in an SQL92 expression.
error.code.sql.not-equals: '不等于要写 <>，不能写 !='
error.code.sql.double-equals: '判断相等只写一个 ='
error.code.sql.swapped-equals: '= 要写在后面：>= 或 <='
error.code.sql.and-symbol: '请写 AND，不能写 &&'
error.code.sql.or-symbol: '请写 OR，|| 只用于 Tag 订阅'
error.code.sql.not-symbol: '请写 NOT (...)，不能写 !'
error.code.sql.like: "不支持 LIKE：请写 CONTAINS、STARTSWITH 或 ENDSWITH 'text'，不带 %；RocketMQ 可能会悄悄忽略这类条件的后半部分"
error.code.sql.like-v4: "RocketMQ 4 不支持 LIKE：请用 = 或 IN ('x', 'y') 比较完整的值；RocketMQ 可能会悄悄忽略这类条件的后半部分"
error.code.sql.needs-v5: "CONTAINS、STARTSWITH 和 ENDSWITH 需要 RocketMQ 5：请用 = 或 IN ('x', 'y') 比较完整的值；RocketMQ 可能会悄悄忽略这类条件的后半部分"
error.code.sql.wrong-quotes: "字符串要用单引号，如 'text'；属性名不加引号"
error.code.sql.curly-quotes: "这不是英文半角引号：字符串要用半角单引号，如 'text'"
error.code.sql.full-width: '这是全角或排版用的字符：请切换到英文输入法重新输入'
error.code.sql.odd-space: '这里有全角空格、不换行空格或不可见字符：请删掉它，或改用普通空格'
error.code.sql.arithmetic: '不支持算术运算：请让生产者把算好的结果放进属性；RocketMQ 可能会悄悄忽略这类条件的后半部分'
error.code.sql.hyphen: '过滤条件不能做减法，属性名也不能带连字符：请让生产者改用 order_id 这样的属性；RocketMQ 可能会悄悄忽略这类条件的后半部分'
error.code.sql.function: '不支持函数：请让生产者把算好的结果放进属性；RocketMQ 可能会悄悄忽略这类条件的后半部分'
error.code.sql.star: '不支持算术运算和通配符：请让生产者把结果放进属性；要匹配全部消息请写 TRUE'
error.code.sql.division: '不支持算术运算：请让生产者把算好的结果放进属性'
error.code.sql.bad-name: '属性名只能用 A-Z、a-z、0-9、_ 和 $，且不能以数字开头；字符串要加单引号'
error.code.sql.bad-character: '这个字符在过滤条件里没有意义：请删掉它；如果是字符串，请加上单引号'
error.code.sql.empty: '过滤条件是空的：请写一个条件，比如 amount > 100'
error.code.sql.unclosed-string: "字符串没有闭合：请用 ' 结尾；字符串里的单引号写成 ''"
error.code.sql.unclosed-comment: '注释没有闭合：请用 \*/ 结尾'
error.code.sql.unclosed-parenthesis: '这个 ( 没有闭合：请补上 )'
error.code.sql.unopened-parenthesis: '这个 ) 没有对应的 (：请删掉它或补上 (；RocketMQ 可能会悄悄忽略这类条件的后半部分'
error.code.sql.expected-value: "这里应该是属性名、数字或 'text'"
error.code.sql.expected-text: "这里应该是带单引号的字符串；数字也要加引号，如 '1'"
error.code.sql.expected-list: "列表要写成 IN ('x', 'y')"
error.code.sql.expected-and: '范围要写成 BETWEEN 1 AND 5'
error.code.sql.expected-null: '请写 IS NULL 或 IS NOT NULL；比较值请用 = 或 <>'
error.code.sql.expected-operator: '这里应该是比较运算符、AND、OR 或 )'
error.code.sql.misplaced-not: '值的后面要写 NOT IN、NOT BETWEEN、IS NOT NULL 或 <>'
error.code.sql.trailing-text: '从这里往后的内容会被 RocketMQ 悄悄忽略：请用 AND 或 OR 连接，或者删掉'
error.code.sql.too-deep: '过滤条件嵌套太深：请减少层数'
error.code.sql.not-a-condition: '这里需要条件，却只有一个值：请写成比较，如 amount > 100'
error.code.sql.not-a-number: '<、<=、>、>= 和 BETWEEN 只能比较数字：请写不带引号的数字，或改用 = 或 IN'
error.code.sql.not-binds-tightly: 'NOT 只作用于紧跟其后的值：请写 NOT (amount > 100)'
error.code.sql.chained-comparison: '比较不能连写：请写 amount > 1 AND amount < 5'
error.code.sql.equals-null: 'NULL 不能直接比较：请写 IS NULL 或 IS NOT NULL'
error.code.sql.mixed-literals: 'TRUE 和 FALSE 不能与数字或字符串比较：其中一边应该是属性'
error.code.sql.in-needs-property: "IN 的左边必须是属性名，如 region IN ('x', 'y')"
error.code.sql.swapped-bounds: 'BETWEEN 要把较小的值写在前面'
error.code.sql.zero-decimal: 'RocketMQ 不接受等于零的小数：请写 0；如果属性值带小数，请写 1e-300'
error.code.sql.number-too-large: '数字太大：整数最大是 9223372036854775807，小数最大约 1.8e308'
error.code.sql.leading-zero: '只有 0 本身和小数可以用 0 开头：请去掉开头的 0 或末尾的 L，或者加上单引号；RocketMQ 可能会悄悄忽略这类条件的后半部分'
