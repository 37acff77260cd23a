#include "builtins/Types.h"
