@echo off
rem Runs wirelore. In a checkout it builds first if the jar is missing or older than the source.
rem Delayed expansion, which the caller may have turned on, would eat exclamation marks.
setlocal DisableDelayedExpansion
set "WIRELORE_HOME=%~dp0"
rem java.exe would garble arguments that the system's code page cannot spell.
set WIRELORE_ARGUMENTS=%*

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%WIRELORE_HOME%runtime\bin\java.exe" set "JAVA=%WIRELORE_HOME%runtime\bin\java.exe"
if exist "%JAVA%" goto findJar
"%JAVA%" -version >nul 2>&1 <nul
if not errorlevel 1 goto findJar
echo wirelore: needs Java 17 or later>&2
exit /b 2

:findJar
set "JAR=%WIRELORE_HOME%wirelore.jar"
if exist "%JAR%" goto run
if exist "%WIRELORE_HOME%pom.xml" goto checkout
echo wirelore: wirelore.jar is missing; extract the whole zip first>&2
exit /b 2

:checkout
set "JAR=%WIRELORE_HOME%cli\target\wirelore.jar"
pushd "%WIRELORE_HOME%"
call :prepare
set "STATUS=%ERRORLEVEL%"
popd
if not "%STATUS%"=="0" exit /b 2

:run
rem wirelore writes UTF-8. Without the redirects, chcp would swallow piped input.
set "PAGE=65001"
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set /a "PAGE=%%p"
if not "%PAGE%"=="65001" chcp 65001 >nul <nul
"%JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -XX:+IgnoreUnrecognizedVMOptions -XX:FreqInlineSize=100 -XX:InlineSmallCode=700 -XX:MaxInlineLevel=6 -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000 -XX:Tier4CompileThreshold=90000 -XX:Tier4BackEdgeThreshold=240000 -Dfile.encoding=UTF-8 %JAVA_OPTS% -jar "%JAR%"
set "STATUS=%ERRORLEVEL%"
if not "%PAGE%"=="65001" chcp %PAGE% >nul <nul
exit /b %STATUS%

:prepare
rem This also fails if there is no jar yet.
"%JAVA%" -cp cli\target\wirelore.jar dev.wirelore.cli.StaleCheck cli\target\wirelore.jar >nul 2>&1 <nul
if not errorlevel 1 exit /b 0
echo wirelore: building, which takes a minute or two the first time>&2
call mvn -B -q package -Dmaven.test.skip -pl cli -am 1>&2 <nul
if not errorlevel 1 exit /b 0
echo wirelore: the build failed; it needs Maven and JDK 17 or later>&2
exit /b 2
