// The names that libraries give to types of data, as HIP spells them.
#pragma once

#include <crosslane/types_names.h>
