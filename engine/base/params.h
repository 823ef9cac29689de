/* Self-describing parameters. One table yields the sidebar, the CLI options, validation and the
 * saved files. A choice picks a descriptor, which may bring parameters of its own, so the
 * parameters in force form a tree: learner → c-svm → kernel → rbf → gamma. */
#pragma once

#include <glib.h>

typedef struct SxParamSpec SxParamSpec;

/* The first member of every registry entry. Titles and help are marked with N_(). */
typedef struct SxDescriptor {
  const char *id;
  const char *title;
  const char *summary;                    /* a formula or one short sentence */
  const SxParamSpec *const *params;       /* NULL-terminated, or NULL */
  const struct SxDescriptor *replayed_as; /* a sibling whose steps are worth watching instead */
  gboolean under_more;                    /* a menu keeps it out of sight until More is chosen */
} SxDescriptor;

typedef enum {
  SX_PARAM_REAL,
  SX_PARAM_INTEGER,
  SX_PARAM_FLAG,
  SX_PARAM_CHOICE,
} SxParamKind;

typedef enum {
  SX_PARAM_LOGARITHMIC = 1 << 0,
  SX_PARAM_ADVANCED = 1 << 1,          /* folded away in the sidebar */
  SX_PARAM_ALLOWS_INFINITY = 1 << 2,   /* just past the slider's end */
  SX_PARAM_INVERSE_SPREAD = 1 << 3,    /* suggested as 1 / (total variance of the data) */
  SX_PARAM_KEPT_WHEN_DRAWN = 1 << 4,   /* drawn points get the fallback, not the suggestion */
  SX_PARAM_TAKES_LIST = 1 << 5,        /* "1,0,2" picks the last choice and sets its parameters */
  SX_PARAM_NEEDS_TWO_CLASSES = 1 << 6, /* with more, it is hidden and has its fallback */
  SX_PARAM_TOLD = 1 << 8,              /* advanced, but it changes the model, so captions name it */
  SX_PARAM_TAKES_NUMBER =
      1 << 9, /* given a number, picks its last choice and sets that one's parameter */
  SX_PARAM_OF_POSITIVE_CLASS = 1 << 10, /* refused with more than two classes */
} SxParamFlags;

/* Another way to state the same value, as σ is for γ. */
typedef struct {
  const char *symbol;
  double (*from_value)(double value);
  double (*to_value)(double alias);
} SxParamAlias;

struct SxParamSpec {
  const char *id;    /* the CLI option */
  const char *scope; /* tells apart specs with one id: saved as "scope.id"; may be NULL */
  const char *label;
  const char *help;
  SxParamKind kind;
  SxParamFlags flags;
  double fallback; /* of a choice, its index */
  double minimum, maximum;
  double slider_minimum, slider_maximum; /* equal when there is no slider */
  const char *low_word, *high_word;      /* what the slider's ends mean */
  const SxParamAlias *alias;
  const SxDescriptor *const *choices; /* NULL-terminated */
  /* The most that a pair of classes with these sizes allows, which is least for the smallest
   * against the largest. May be NULL. */
  double (*limit_for_classes)(gsize one, gsize other);
};

#define SX_MAX_PARAMS 48

/* A plain value: copy it by assignment. Zeroed, it holds every fallback. */
typedef struct {
  guint count;
  struct {
    const SxParamSpec *spec;
    double value;
  } entries[SX_MAX_PARAMS];
} SxParams;

typedef struct {
  guint count;
  const SxParamSpec *specs[SX_MAX_PARAMS];
} SxParamList;

double sx_params_get(const SxParams *params, const SxParamSpec *spec);
gboolean sx_params_is_set(const SxParams *params, const SxParamSpec *spec);
void sx_params_set(SxParams *params, const SxParamSpec *spec, double value);
void sx_params_unset(SxParams *params, const SxParamSpec *spec);
gboolean sx_params_equal(const SxParams *one, const SxParams *other);

/* The registry entry chosen: cast it to the registry's type. */
gconstpointer sx_params_get_choice(const SxParams *params, const SxParamSpec *spec);
void sx_params_set_choice(SxParams *params, const SxParamSpec *spec, gconstpointer entry);

/* The specs under `roots` (NULL-terminated), parents first, each once: those in force under
 * `params`, or with NULL `params` those of every choice. */
SxParamList sx_params_list(const SxParams *params, const SxParamSpec *const *roots);
const SxParamSpec *sx_param_list_find(const SxParamList *list, const char *id);

/* Replaces the first choice in force under `roots` that has a `replayed_as` with that, and returns
 * it; or NULL. */
const SxDescriptor *sx_params_bring_in_stand_in(SxParams *params, const SxParamSpec *const *roots);

/* "scope.id", or the id alone. The caller frees it. */
char *sx_param_key(const SxParamSpec *spec);

/* Fails with a message that names the parameter and what it accepts. */
gboolean sx_param_check(const SxParamSpec *spec, double value, GError **error);

/* Fails with a message that names the limit and the two classes that set it. */
gboolean sx_param_check_classes(const SxParamSpec *spec, double value, const gsize sizes[2],
                                const char *const names[2], GError **error);

/* Reads and checks a number ("inf" too), a choice's id, or true or false, in any locale. */
gboolean sx_param_parse(const SxParamSpec *spec, const char *text, double *value, GError **error);
