/* Modal messages and questions. All text is plain. */
#pragma once

#include <gtk/gtk.h>

void sx_alert(GtkWindow *parent, const char *heading, const char *body);

typedef enum {
  SX_ANSWER_CANCEL,
  SX_ANSWER_DISCARD,
  SX_ANSWER_SAVE,
} SxAnswer;

void sx_ask_to_save(GtkWindow *parent, const char *name,
                    void (*answered)(GtkWindow *parent, SxAnswer answer));
