#include "tests/support/paths.h"

#include <QDir>

namespace scopelens::test {

QString sourcePath(const QString& relative)
{
    return QDir::cleanPath(QDir(SCOPELENS_SOURCE_DIR).filePath(relative));
}

QString corpusPath(const QString& relative)
{
    return QDir(qEnvironmentVariable("SCOPELENS_CORPUS", sourcePath("../shared/models"))).filePath(relative);
}

bool hasCorpus()
{
    return QFile::exists(corpusPath("expected.tsv"));
}

} // namespace scopelens::test
