/* Stands in for the header of macOS; see stand_in.h. */
#pragma once

#include <stdint.h>

#define _NSGetExecutablePath stand_in_executable_path
int stand_in_executable_path(char *path, const uint32_t *size);
