@echo off
rem Double-click this on Windows. It installs united-xl in this folder if need be,
rem and opens its menu.
setlocal DisableDelayedExpansion
title united-xl
pushd "%~dp0"
if not exist "united_xl\cli\launch.py" goto zipped

rem Each Python is tried, not looked for: Windows has a python.exe that only points to its Store.
set "python="
call :try py -3
if not defined python call :try python
if not defined python call :try python3
if not defined python goto no_python

rem One block, which is read at once: an upgrade may replace this file while the menu is open.
(
  call %python% -I united_xl\cli\launch.py
  if not errorlevel 1 if errorlevel 0 exit /b 0
  pause
  exit /b 1
)

:try
call %* -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" >nul 2>&1
if "%errorlevel%"=="0" set "python=%*"
exit /b 0

:zipped
echo The rest of united-xl is not beside this file. If it is still in a zip,
echo right-click the zip, choose Extract All, and double-click Start.cmd in the
echo new folder.
pause
exit /b 1

:no_python
echo United-xl needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/
echo and then double-click Start.cmd again.
pause
exit /b 1
