; The Windows setup program. windows.py defines VERSION, WORK, OUT and KB.
Target amd64-unicode
!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Rummy Club"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\RummyClub"
!define ICON "$INSTDIR\app\rummyclub.ico"
!define PHONE_ACCESS "$SMPROGRAMS\${NAME} phone access.lnk"

Name "${NAME}"
OutFile "${OUT}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
; LZMA would make it a third smaller, and the build several times slower.
SetCompressor zlib
; The club's data is in $LOCALAPPDATA\RummyClub, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${WORK}/app/rummyclub.ico"
!define MUI_UNICON "${WORK}/app/rummyclub.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone, and needs no administrator.$\n$\nAn earlier version is replaced. The club's records are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\app\pythonw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m rummyclub"
!define MUI_FINISHPAGE_SHOWREADME "${PHONE_ACCESS}"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Let phones in (needs an administrator)"
!define MUI_FINISHPAGE_SHOWREADME_NOTCHECKED
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. The club's records and backups stay in $LOCALAPPDATA\RummyClub."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and could be only half removed.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\app\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\app\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "${NAME} is open. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Whole folders go, so that an upgrade leaves no module of the old version behind.
!macro RemoveProgram
  !insertmacro WaitUntilClosed pythonw.exe
  !insertmacro WaitUntilClosed python.exe
  ${If} ${FileExists} "$INSTDIR\rummyclub.cmd"
    RMDir /r "$INSTDIR\app"
    RMDir /r "$INSTDIR\licences"
  ${EndIf}
!macroend

; Cancelling Windows' own question leaves a block rule, which outranks any rule that allows.
!macro LetPhonesReach PROGRAM COMMANDS
  StrCpy $1 'netsh advfirewall firewall'
  StrCpy $2 'dir=in program="$INSTDIR\app\${PROGRAM}"'
  StrCpy ${COMMANDS} '$1 delete rule name=all $2 >nul & $1 add rule name="${NAME}" $2 action=allow protocol=TCP remoteip=localsubnet'
!macroend

; The window runs in pythonw.exe, and `rummyclub serve` in python.exe.
Function CreatePhoneAccess
  !insertmacro LetPhonesReach pythonw.exe $3
  !insertmacro LetPhonesReach python.exe $4
  CreateShortcut "${PHONE_ACCESS}" "$SYSDIR\cmd.exe" '/c $3 & $4 & pause' "${ICON}"
  ; This bit of a shortcut's flags is "Run as administrator".
  FileOpen $0 "${PHONE_ACCESS}" a
  FileSeek $0 21
  FileReadByte $0 $1
  IntOp $1 $1 | 0x20
  FileSeek $0 21
  FileWriteByte $0 $1
  FileClose $0
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File "${WORK}/rummyclub.cmd"
  SetOutPath "$INSTDIR\licences"
  File /r "${WORK}/licences/*"
  SetOutPath "$INSTDIR\app"
  File /r "${WORK}/app/*"

  ; A shortcut starts in the output path, which is where file dialogs then open.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\app\pythonw.exe" "-m rummyclub" "${ICON}"
  CreateShortcut "$SMPROGRAMS\${NAME} demo.lnk" "$INSTDIR\app\pythonw.exe" "-m rummyclub --demo" "${ICON}"
  Call CreatePhoneAccess

  WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KB}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\rummyclub.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$SMPROGRAMS\${NAME} demo.lnk"
  Delete "${PHONE_ACCESS}"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
