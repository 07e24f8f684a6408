#pragma once

#include "model/report/report.h"
#include "tests/model/runtime/session.h"

namespace scopelens::test {

/// Of words such as "--dim=batch=1".
Assumptions assumptionsIn(const QString& flags);
/// Random floats, and for integers the assumed value or else 1, which suits ids and masks alike.
Feeds feedsFor(const Report& report);

} // namespace scopelens::test
