@echo off
rem A double click opens the workbench. So does dropping logs or captures on this file.
setlocal DisableDelayedExpansion
title wirelore workbench
if not exist "%~dp0wirelore.cmd" goto unextracted
if not exist "%~dp0layouts" mkdir "%~dp0layouts"
echo The workbench runs until you close this window.
call "%~dp0wirelore.cmd" serve --defs "%~dp0layouts" %*
if not errorlevel 1 exit /b 0
goto failed

:unextracted
rem Explorer runs a file that is still in its zip from a copy of that file alone.
echo wirelore: extract the whole zip first>&2

:failed
rem The window would close before anyone could read why.
pause
exit /b 2
