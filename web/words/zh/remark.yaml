# Why a send failed, keyed by the engine's English. One that is missing here is shown in English.
"remark.the messages of a batch must have one topic": 批量消息必须属于同一个 Topic
"remark.a batch cannot hold a delayed message": 批量消息不支持延迟
"remark.a batch cannot go to a retry topic": 批量消息不能发往重试 Topic
"remark.a batch cannot be transactional": 批量消息不支持事务
"remark.the encoded batch is over 4194304 bytes": 整批消息编码后超过了 4194304 字节
"remark.a topic has 1 to 127 letters, digits, _, -, % or |": Topic 名称必须是 1 到 127 个字母、数字、_、-、% 或 |
"remark.clients may not send to this system topic": 客户端不能向这个系统 Topic 发送消息
"remark.the body is empty": 消息体为空
"remark.the body is over 4194304 bytes": 消息体超过了 4194304 字节
"remark.a property's name and value cannot be blank": 属性的名称和值都不能为空
"remark.timer messages are off: timerWheelEnable is false": 没有开启定时消息，timerWheelEnable 为 false
"remark.the delay is longer than timerMaxDelaySec": 延迟时间超过了 timerMaxDelaySec
"remark.the properties are longer than 32767 bytes": 属性超过了 32767 字节
"remark.the topic has no such queue": 该 Topic 没有这个队列
