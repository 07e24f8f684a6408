#pragma once

#include <QString>

namespace scopelens::test {

/// A file of the project, such as "resources/examples/…".
QString sourcePath(const QString& relative);
/// A file of the optional model corpus: $SCOPELENS_CORPUS, or ../shared/models beside the checkout.
QString corpusPath(const QString& relative = {});
bool hasCorpus();

} // namespace scopelens::test

#define SKIP_WITHOUT_CORPUS() \
    if (!scopelens::test::hasCorpus()) \
    QSKIP("The model corpus is not here.")
