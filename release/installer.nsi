; Installs for one user, with no administrator. The data is in $LOCALAPPDATA\Spadework, which nothing here touches.
; windows.py defines VERSION, FILES, SIDE_PICTURE, INSTALLER and KILOBYTES.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
Name "Spadework"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Spadework"
ShowInstDetails nevershow
ShowUninstDetails nevershow
BrandingText "Spadework ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Spadework"
VIAddVersionKey FileDescription "Spadework Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!include MUI2.nsh
!include LogicLib.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Spadework"
!define PROGRAM "$INSTDIR\python\pythonw.exe"
!define ARGUMENTS "-I -m tournament window"

!define MUI_ICON "${FILES}/spadework.ico"
!define MUI_UNICON "${FILES}/spadework.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Install Spadework"
!define MUI_WELCOMEPAGE_TEXT "Spadework runs a live spades tournament from this computer, with no internet.$\n$\nIt is installed for you alone, and needs no administrator. If you have used Spadework here before, your events are kept."
!define MUI_FINISHPAGE_TITLE "Spadework is ready"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu and on the desktop.$\n$\nWhen it first starts, Windows may ask whether to let Python through the firewall. Choose Allow, for private and public networks, so that phones and tablets can reach it."
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open Spadework now"
!define MUI_FINISHPAGE_RUN_FUNCTION Open
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your events and backups stay in $LOCALAPPDATA\Spadework."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing. Replacing its files would stop a night in play.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Spadework is running. Press Quit in its window, then press Retry." /SD IDCANCEL IDRETRY'
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only these folders, by name, in case /D chose a folder that holds other things. An upgrade leaves no old file.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\python\python.exe"
  ${If} ${FileExists} "$INSTDIR\spadework.cmd"
    RMDir /r "$INSTDIR\app"
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licenses"
  ${EndIf}
!macroend

; One line in place of thousands of file names, which are slow to show and look like lost data.
!macro Say text
  DetailPrint "${text}"
  SetDetailsPrint none
!macroend

Function Open
  Exec '"${PROGRAM}" ${ARGUMENTS}'
FunctionEnd

Section
  !insertmacro Say "Copying the program. This can take a minute or two."
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Spadework.lnk" "${PROGRAM}" "${ARGUMENTS}" "$INSTDIR\spadework.ico" 0 SW_SHOWNORMAL "" "Run a spades tournament"
  CreateShortcut "$DESKTOP\Spadework.lnk" "${PROGRAM}" "${ARGUMENTS}" "$INSTDIR\spadework.ico" 0 SW_SHOWNORMAL "" "Run a spades tournament"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Spadework"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\spadework.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro Say "Removing the program. Your events are kept."
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Spadework.lnk"
  Delete "$DESKTOP\Spadework.lnk"
  Delete "$INSTDIR\spadework.cmd"
  Delete "$INSTDIR\spadework.ico"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
