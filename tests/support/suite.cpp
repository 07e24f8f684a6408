#include "tests/support/suite.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <map>

namespace scopelens::test {
namespace {

std::map<std::string, SuiteFactory>& suites()
{
    static std::map<std::string, SuiteFactory> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* file, SuiteFactory factory) noexcept
{
    return suites().emplace(std::filesystem::path(file).stem().string(), factory).second;
}

} // namespace scopelens::test

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("SCOPELENS_TEST_ON_SCREEN"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());

    QStringList arguments = QApplication::arguments();
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    int failures = 0;
    bool found = false;
    for (const auto& [name, factory] : scopelens::test::suites()) {
        if (wanted.empty() || wanted == name) {
            found = true;
            failures += QTest::qExec(factory().get(), arguments);
        }
    }
    if (!found)
        qCritical("There is no suite called %s.", wanted.c_str());
    return found && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
