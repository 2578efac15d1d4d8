<!-- For Spring and mqadmin, which would otherwise log to the console. -->
<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>${user.home}/logs/logback.log</file>
    <encoder><pattern>%d %level %logger %msg%n</pattern></encoder>
  </appender>
  <root level="INFO"><appender-ref ref="file"/></root>
</configuration>
