name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Provide Inno Setup
        if: runner.os == 'Windows'
        shell: pwsh
        run: if (-not (Get-Command iscc -ErrorAction SilentlyContinue)) { choco install innosetup --yes --no-progress }

      - name: Build
        run: python packaging/build.py

      - name: Install, try and remove on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\EDZ Plotter"
          Start-Process (Get-Item dist\*-setup.exe).FullName '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait
          if (-not (Test-Path HKCU:\Software\Classes\EDZPlotter.Campaign)) { throw 'Nothing opens .edz' }
          python packaging/smoke.py --window "$app\EDZ Plotter.exe" "$app\plotter.exe"
          if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
          Start-Process "$app\unins000.exe" '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait
          if (Test-Path "$app\plotter.exe") { throw 'It was not removed' }

      - name: Install and try on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/EDZ Plotter.app" "/Applications/EDZ Plotter.app"
          hdiutil detach "$RUNNER_TEMP/image"
          codesign --verify --deep "/Applications/EDZ Plotter.app"
          python packaging/smoke.py "/Applications/EDZ Plotter.app/Contents/MacOS/plotter"

      - name: Install, try and remove on a clean Debian
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y debootstrap debian-archive-keyring xvfb xdotool poppler-utils
          sudo env "PATH=$PATH" packaging/check-deb.sh

      - uses: actions/upload-artifact@v5
        with:
          name: edz-plotter-${{ runner.os }}
          path: dist/edz-plotter*
          if-no-files-found: error
