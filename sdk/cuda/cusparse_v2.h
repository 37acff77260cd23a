// Programs include this by name; cusparse.h has its contents.
#pragma once

#include "cusparse.h"
