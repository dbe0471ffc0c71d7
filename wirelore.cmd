@echo off
rem Runs wirelore. In a checkout it builds first if the jar is missing.
setlocal
set "JAR=%~dp0wirelore.jar"
if not exist "%JAR%" set "JAR=%~dp0cli\target\wirelore.jar"
if exist "%JAR%" goto run

echo wirelore: building, which takes a minute or two the first time 1>&2
pushd "%~dp0"
call mvn -B -q package -Dmaven.test.skip -pl cli -am 1>&2 <nul
popd
if not exist "%JAR%" exit /b 2

:run
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
rem wirelore writes UTF-8. Without the redirect, chcp would swallow piped input.
chcp 65001 >nul <nul
"%JAVA%" -XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions -XX:FreqInlineSize=100 -XX:InlineSmallCode=700 -XX:MaxInlineLevel=6 -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000 -XX:Tier4CompileThreshold=90000 -XX:Tier4BackEdgeThreshold=240000 %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
