#include "../../Inputs/lib.h"

using namespace lib;

struct Database;
task<int> query(Database &);
