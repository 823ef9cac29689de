/* Shared by the files that give the window its commands. */
#pragma once

#include "ui/pages/train_page.h"
#include "ui/shell/window.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/recipe_box.h"

struct _SxWindow {
  AdwApplicationWindow parent;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkPopover *examples;
  GtkBox *example_list;
  SxRecipeBox *recipe;
  GMenu *recent_menu, *data_exports_menu;
  SxTrainPage *page;
  SxJobBar *jobs;

  AdwToast *toast; /* the latest, which the next replaces */
  SxApplication *application;
  SxSession *session;
  SxEditor *editor;
  SxDraft *draft;
  GFile *last_file; /* beside which the next one is proposed */
  gboolean is_saving, closes_after_saving;
};

/* `message` is plain text. */
void sx_window_toast(SxWindow *self, const char *message);

/* An import's notes: the first in a toast that stays, and all behind its button. */
void sx_window_tell_notes(SxWindow *self, const char *const *notes);

/* Says nothing of a cancellation. */
void sx_window_report(SxWindow *self, const char *heading, const GError *error);

/* What the document is called, without an extension. The caller frees it. */
char *sx_window_dup_name(SxWindow *self);

void sx_window_update_actions(SxWindow *self);
void sx_window_adopt_draft(SxWindow *self, SxDraft *draft);

void sx_window_add_open_commands(SxWindow *self);
void sx_window_add_save_commands(SxWindow *self);
void sx_window_add_export_commands(SxWindow *self);
void sx_window_add_clipboard_commands(SxWindow *self);
