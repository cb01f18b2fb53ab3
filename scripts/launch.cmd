@echo off
rem Find a Python, and give launch.py the arguments. `launch` does the same elsewhere.
rem Each is tried, not looked for: a new Windows has a python.exe that only points to its Store.
setlocal

set python="%~dp0..\.venv\Scripts\python.exe"
%python% -S -c "import sys" >nul 2>nul
if %errorlevel% equ 0 goto found

set python=uv.exe run --no-project --isolated python
uv.exe --version >nul 2>nul
if %errorlevel% equ 0 goto found

set python=py.exe -3
%python% -c "import sys; assert sys.version_info >= (3, 8)" >nul 2>nul
if %errorlevel% equ 0 goto found

set python=python.exe
%python% -c "import sys; assert sys.version_info >= (3, 8)" >nul 2>nul
if %errorlevel% equ 0 goto found

echo Napkin needs uv, or Python 3.11 or later. Type this in a terminal, and then try again: 1>&2
echo     winget install astral-sh.uv 1>&2
set status=1
goto done

:found
%python% "%~dp0launch.py" %*
set status=%errorlevel%

:done
rem A double click gives no arguments, and its window would close on the error.
if %status% neq 0 if "%~2"=="" pause
exit /b %status%
