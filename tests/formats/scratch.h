/* A folder for a test program's files, and short ways to fill and read it. */
#pragma once

#include "engine/formats/import.h"
#include "engine/pipeline/result.h"
#include "tests/support/fixtures.h"

/* In place of g_test_init() and g_test_run(). The folder is the working directory. */
void sx_scratch_init(int *argc, char ***argv);
int sx_scratch_run(void);

/* With NULL `text` the file is not written. */
GFile *sx_scratch_file(const char *name, const char *text);
char *sx_scratch_read(const char *name);

/* "x y | a b | 1 2 a; 3 4 b*", where a star marks a test row. */
char *sx_describe_data(const SxDataset *data);

void sx_assert_same_points(const SxDataset *one, const SxDataset *other);
void sx_assert_contains(const char *text, const char *part);

/* The import must give data of this description. With NULL `note` it must have no notes. */
void sx_assert_import(const SxImport *import, const char *description, const char *note);

/* sx_test_result() of a table. */
const SxResult *sx_train_text(const char *table, const char *assignments);

/* Writes one of the exports, which must apply. */
void sx_export_to(const SxResult *result, const char *id, const char *name);

/* Runs a program and returns its exit status. Either string may be unwanted. */
int sx_run_program(const char *const *arguments, char **out, char **err);
