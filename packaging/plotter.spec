# PyInstaller's recipe. build.py runs it in an environment where the wheel is installed.
import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
from notices import gather_licences

ICON = None if sys.platform == "linux" else str(Path(SPECPATH).parent / "resources/icons/app.png")
# Python's own libraries, and the small ones of Qt's that desktops often lack. The rest must be the system's,
# to match its graphics drivers and fonts.
CARRIED = ["crypto", "ssl", "ffi", "bz2", "lzma", "expat", "uuid", "sqlite3", "zstd", "mpdec"]
CARRIED += [f"xcb-{name}" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")]
# Parts of Qt that only plugins for other kinds of device pull in.
UNUSED = re.compile(r"(?i)virtualkeyboard|Qt6?(Quick|Qml|Pdf|EglFS)|qpdf|qeglfs|egldeviceint|qvnc|qlinuxfb|[/\\]translations[/\\]")

analysis = Analysis(
    ["launch.py"],
    # Commands and formats are imported by name.
    hiddenimports=[*collect_submodules("plotter"), "_libvips", "_cffi_backend"],
    datas=collect_data_files("plotter") + copy_metadata("edz-plotter"),
    excludes=["PIL", "tkinter", "readline", "curses", "setuptools", "pkg_resources", "pytest"],
)
if sys.platform == "linux":
    analysis.exclude_system_libraries([f"lib{name}.so*" for name in CARRIED])
binaries = [entry for entry in analysis.binaries if not UNUSED.search(entry[0])]
datas = [entry for entry in analysis.datas if not UNUSED.search(entry[0])]

licences = Path(workpath) / "licences"
gather_licences(licences, [Path(source) for _, source, kind in binaries if kind == "BINARY"])
datas += Tree(str(licences), prefix="licences")

modules = PYZ(analysis.pure)
# On Windows a program either has a console or has none, so the window and the command line need one each.
consoles = {"EDZ Plotter": False, "plotter": True} if sys.platform == "win32" else {"plotter": sys.platform == "linux"}
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="edz-plotter")

if sys.platform == "darwin":
    CAMPAIGN = "app.edz-plotter.campaign"
    BUNDLE(
        folder,
        name="EDZ Plotter.app",
        icon=ICON,
        bundle_identifier="app.edz-plotter",
        version=metadata.version("edz-plotter"),
        info_plist={
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Campaign", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [CAMPAIGN]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": CAMPAIGN,
                    "UTTypeDescription": "EDZ Plotter campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["edz"]},
                }
            ],
        },
    )
