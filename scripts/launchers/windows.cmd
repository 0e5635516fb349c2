@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Sightline.exe" "%~dp0..\resources\app\dist\node\sightline.js" %*
