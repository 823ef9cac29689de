<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/separatrix/Separatrix">
    <file>style.css</file>
    <file alias="gtk/help-overlay.ui">shell/shortcuts.ui</file>
    <file>pages/train_page.ui</file>
    <file>shell/import_dialog.ui</file>
    <file>shell/window.ui</file>
    <file>widgets/class_bar.ui</file>
    <file>widgets/data_pane.ui</file>
    <file>widgets/inside_pane.ui</file>
    <file>widgets/points_table.ui</file>
    <file>widgets/results_pane.ui</file>
    <file>widgets/settings_pane.ui</file>
    <file>widgets/steps_table.ui</file>
    <file>widgets/transport.ui</file>
  </gresource>
  <gresource prefix="/org/separatrix/Separatrix/icons/scalable/actions">
    <file alias="org.separatrix.Separatrix.svg">icons/org.separatrix.Separatrix.svg</file>
    <file alias="snap-symbolic.svg">icons/snap-symbolic.svg</file>
    <file alias="step-back-symbolic.svg">icons/step-back-symbolic.svg</file>
    <file alias="step-forward-symbolic.svg">icons/step-forward-symbolic.svg</file>
    <file alias="tool-erase-symbolic.svg">icons/tool-erase-symbolic.svg</file>
    <file alias="tool-point-symbolic.svg">icons/tool-point-symbolic.svg</file>
    <file alias="tool-select-symbolic.svg">icons/tool-select-symbolic.svg</file>
    <file alias="tool-spray-symbolic.svg">icons/tool-spray-symbolic.svg</file>
  </gresource>
</gresources>
