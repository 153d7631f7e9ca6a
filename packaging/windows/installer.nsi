; Installs Floof for one user, with no administrator. tools/windows/package defines VERSION, FILES (the folder to pack),
; REMOVALS (a file of the commands that delete just those files) and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include MUI2.nsh

!define STUDIO "$INSTDIR\Floof Studio.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Floof"

Name "Floof"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Floof"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "Floof ${VERSION}"

!define MUI_ICON floof.ico
!define MUI_UNICON floof.ico
!define MUI_FINISHPAGE_RUN "${STUDIO}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Floof will be removed. Your avatars, presets, settings and recordings will stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${Do}
        ${IfNot} ${FileExists} "${program}"
            ${Break}
        ${EndIf}
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfCmd} MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Floof is running. Close it, and choose Retry." /SD IDCANCEL IDCANCEL ${||} Abort ${|}
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed "${STUDIO}"
    !insertmacro WaitUntilClosed "$INSTDIR\floof.exe"
    ; An earlier version knows its own files best.
    ${If} ${FileExists} "$INSTDIR\Uninstall Floof.exe"
        ExecWait '"$INSTDIR\Uninstall Floof.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\Uninstall Floof.exe"

    ; The studio's file dialogs start in this folder.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Floof.lnk" "${STUDIO}"

    WriteRegStr HKCU "${ENTRY}" DisplayName "Floof"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${STUDIO}"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Floof authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall Floof.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; It deletes only what it installed, so it leaves whatever the user has put in the same folder.
Section Uninstall
    !insertmacro WaitUntilClosed "${STUDIO}"
    !insertmacro WaitUntilClosed "$INSTDIR\floof.exe"
    !include "${REMOVALS}"
    Delete "$INSTDIR\Uninstall Floof.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Floof.lnk"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
