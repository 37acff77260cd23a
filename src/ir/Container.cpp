#include "ir/Container.h"
