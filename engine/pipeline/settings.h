/* Everything that decides a run besides the data. Shared and immutable. Automatic values are
 * already resolved, so they stay put while someone draws. */
#pragma once

#include "engine/data/scaling.h"

typedef struct {
  SxParams params;
  const SxScaling *scaling; /* NULL for none */
} SxSettings;

/* Of two classes, makes the earlier one positive. */
extern const SxParamSpec sx_swap_param;

/* The parameters in force for data with this many classes, parents first. */
SxParamList sx_settings_list(const SxParams *params, guint n_classes);

/* Every parameter of every choice. */
SxParamList sx_settings_list_all(void);

/* Sets the parameter in force that has this id. A choice must be set before its own parameters. */
gboolean sx_settings_assign(SxParams *params, const char *id, const char *text, GError **error);

/* Whether this choice of `spec` goes with the other parameters, as not every solver does. */
gboolean sx_settings_offer(const SxParams *params, const SxParamSpec *spec, guint choice);

/* Fails, naming them, where the choices made do not go together. */
gboolean sx_settings_check(const SxParams *params, GError **error);

/* Gives up such a choice for its fallback. */
void sx_settings_reconcile(SxParams *params);

/* Replaces a choice whose steps tell nothing with its `replayed_as`, and returns that; or NULL. */
const SxDescriptor *sx_settings_bring_in_stand_in(SxParams *params);

/* The most that the data's training classes allow of a parameter. */
double sx_settings_find_limit(const SxParamSpec *spec, const SxDataset *data);

/* Fails, naming the cause, where a parameter does not suit the data's training classes. */
gboolean sx_settings_check_classes(const SxParams *params, const SxDataset *data, GError **error);

/* Adds a reference to `scaling`. */
const SxSettings *sx_settings_new(const SxParams *params, const SxScaling *scaling);

/* Fits the scaling to the training rows and fills in each automatic parameter not yet set.
 * `drawn` is for points that were clicked or generated rather than measured. */
const SxSettings *sx_settings_resolve(const SxParams *params, const SxDataset *data,
                                      gboolean drawn);

/* The same, but automatic parameters that were set are replaced too. */
const SxSettings *sx_settings_suggest(const SxParams *params, const SxDataset *data,
                                      gboolean drawn);

/* For when `before` gives way to `after`: fits the scaling again, and renews the automatic
 * parameters unless they differ from what was suggested, which makes them the user's. */
const SxSettings *sx_settings_renew(const SxSettings *settings, const SxDataset *before,
                                    const SxDataset *after, gboolean drawn);
