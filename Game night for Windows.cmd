@echo off
rem Double-click this. The first time, it installs uv, a Python and gamenight, for this user only.
setlocal
title Game night
rem uv prints its folder in UTF-8, and a user's name may have accents.
chcp 65001 >nul
rem Unlike cd, pushd can enter a folder on the network.
pushd "%~dp0"

set "problem=Keep this file in the folder that it came in. If that is a zip file, choose Extract All first."
if not exist constraints.txt goto failed

set "PATH=%PATH%;%USERPROFILE%\.local\bin"
if not defined UV_PYTHON_PREFERENCE set "UV_PYTHON_PREFERENCE=only-managed"
uv --version >nul 2>nul
if "%errorlevel%"=="0" goto have_uv
echo Fetching uv, which installs Python.
set "UV_INSTALL_DIR=%USERPROFILE%\.local\bin"
powershell -NoProfile -ExecutionPolicy ByPass -c "irm https://astral.sh/uv/0.13.15/install.ps1 | iex"
set "problem=uv could not be fetched. Check the internet connection, then try again."
uv --version >nul 2>nul
if not "%errorlevel%"=="0" goto failed

:have_uv
for /f "delims=" %%d in ('uv tool dir --color never') do set "python=%%d\gamenight\Scripts\python.exe"
rem A newly downloaded folder has no .installed, so starting from it is an upgrade.
if not exist .installed goto install
if exist "%python%" goto run

:install
echo Installing Game night. This takes a few minutes, the first time only.
set "problem=Game night could not be installed. Stop it if it is running, check the internet connection, then try again."
rem numba has no wheel for this Python on Windows for ARM, which runs the x86-64 one instead.
uv tool install --python cpython-3.11-windows-x86_64-none --constraints constraints.txt --reinstall-package gamenight .
if not "%errorlevel%"=="0" goto failed
echo.>.installed

:run
set "problem=Game night has stopped, for the reason above."
"%python%" -m gamenight %*
if "%errorlevel%"=="0" exit /b 0

:failed
echo.
echo %problem%
pause
exit /b 1
