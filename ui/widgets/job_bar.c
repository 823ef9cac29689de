#include "ui/widgets/job_bar.h"

#include "engine/base/shared.h"

#include <glib/gi18n-lib.h>

#define REFRESH_MS 100
#define QUIET_REFRESHES 3

typedef struct {
  SxJobBar *bar; /* NULL once abandoned */
  GApplication *application;
  SxJobWork work;
  SxJobDone done;
  gpointer data;
  SxTask task;
  GError *error;
  GtkWidget *row;
  GtkProgressBar *progress;
  guint timer, n_refreshes;
} Job;

struct _SxJobBar {
  GtkBox parent;
  GList *jobs;
};

G_DEFINE_FINAL_TYPE(SxJobBar, sx_job_bar, GTK_TYPE_BOX)

static void detach(Job *job) {
  job->bar->jobs = g_list_remove(job->bar->jobs, job);
  gtk_box_remove(GTK_BOX(job->bar), job->row);
  g_source_remove(job->timer);
  job->bar = NULL;
}

static void run_job(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  g_task_return_boolean(task, job->work(job->data, &job->task, &job->error));
}

static void on_finished(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Job *job = data;
  if (job->bar) {
    detach(job);
    job->done(job->data, job->error);
  }
  g_clear_error(&job->error);
  sx_shared_unref(job->data);
  g_application_release(job->application);
}

static gboolean on_refresh(gpointer data) {
  Job *job = data;
  gtk_widget_set_visible(job->row, ++job->n_refreshes >= QUIET_REFRESHES);
  if (job->task.fraction > 0)
    gtk_progress_bar_set_fraction(job->progress, job->task.fraction);
  else
    gtk_progress_bar_pulse(job->progress);
  return G_SOURCE_CONTINUE;
}

static void build_row(Job *job, const char *title) {
  job->row = g_object_new(GTK_TYPE_BOX, "spacing", 12, "visible", FALSE, "css-classes",
                          (const char *[]){"job", NULL}, NULL);
  job->progress =
      g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *cancel = gtk_button_new_with_label(_("Cancel"));
  g_signal_connect_swapped(cancel, "clicked", G_CALLBACK(sx_task_cancel), &job->task);
  gtk_box_append(GTK_BOX(job->row), g_object_new(GTK_TYPE_LABEL, "label", title, "ellipsize",
                                                 PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append(GTK_BOX(job->row), GTK_WIDGET(job->progress));
  gtk_box_append(GTK_BOX(job->row), cancel);
}

void sx_job_bar_start(SxJobBar *self, const char *title, SxJobWork work, SxJobDone done,
                      gpointer data) {
  Job *job = g_new(Job, 1);
  *job = (Job){self, g_application_get_default(), work, done, data};
  /* The work may use the application's pool, so the application must outlast it. */
  g_application_hold(job->application);
  build_row(job, title);
  gtk_box_append(GTK_BOX(self), job->row);
  job->timer = g_timeout_add(REFRESH_MS, on_refresh, job);
  self->jobs = g_list_prepend(self->jobs, job);

  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, job);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, run_job);
}

void sx_job_bar_abandon(SxJobBar *self) {
  while (self->jobs) {
    Job *job = self->jobs->data;
    sx_task_cancel(&job->task);
    detach(job);
  }
}

gboolean sx_job_bar_is_busy(SxJobBar *self) {
  return self->jobs != NULL;
}

static void sx_job_bar_unrealize(GtkWidget *widget) {
  sx_job_bar_abandon(SX_JOB_BAR(widget));
  GTK_WIDGET_CLASS(sx_job_bar_parent_class)->unrealize(widget);
}

static void sx_job_bar_class_init(SxJobBarClass *class) {
  GTK_WIDGET_CLASS(class)->unrealize = sx_job_bar_unrealize;
}

static void sx_job_bar_init(SxJobBar *self) {
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}
