@echo off
rem Runs aicsim from an unpacked archive. It needs Java 17 or later.
rem AICSIM_JAVA_OPTS passes options to Java, such as -Xmx256m.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -XX:FreqInlineSize=80 -XX:InlineSmallCode=800 %AICSIM_JAVA_OPTS% -cp "%~dp0..\lib\*" aicsim.cli.Main %*
exit /b %ERRORLEVEL%
