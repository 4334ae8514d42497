; Inno Setup 6. build.py defines Version and Frozen.
#define Program "{app}\EDZ Plotter.exe"

[Setup]
AppId=edz-plotter
AppName=EDZ Plotter
AppVersion={#Version}
DefaultDirName={autopf}\EDZ Plotter
DisableProgramGroupPage=yes
; For this user alone, so that it needs no administrator.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={#Program}
OutputBaseFilename=edz-plotter-{#Version}-windows-setup
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An earlier version's libraries must not mix with this one's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Frozen}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\EDZ Plotter"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.edz"; ValueType: string; ValueData: "EDZPlotter.Campaign"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\EDZPlotter.Campaign"; ValueType: string; ValueData: "EDZ Plotter campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\EDZPlotter.Campaign\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\EDZPlotter.Campaign\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open EDZ Plotter"; Flags: postinstall nowait skipifsilent
