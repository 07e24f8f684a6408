#include "tests/support/suite.h"
#include "tests/support/victim.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class BrokenModelsTest : public QObject {
    Q_OBJECT

private slots:
    void getsExactlyItsFaultBack_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<unsigned>("seed");
        unsigned seed = 0;
        for (const char* fault : {"none", "drop", "rename", "reorder", "shadow", "retype"}) {
            for (int round = 0; round < 15; ++round, ++seed)
                QTest::addRow("%s, seed %u", fault, seed) << fault << seed;
        }
    }

    void getsExactlyItsFaultBack()
    {
        QFETCH(QString, fault);
        QFETCH(unsigned, seed);
        const std::map<QString, QStringList (Victim::*)()> faults{{"drop", &Victim::drop}, {"rename", &Victim::rename},
            {"reorder", &Victim::reorder}, {"shadow", &Victim::shadow}, {"retype", &Victim::retype}};
        Victim victim(seed);
        const QStringList expected = fault == "none" ? QStringList() : std::invoke(faults.at(fault), victim);

        QStringList found;
        const auto report = makeReport(resolve(victim.spec()));
        for (const Finding& finding : report->findings)
            found.append(QString::fromStdString(finding.code + ":" + finding.place.name));
        QCOMPARE(found, expected);
    }
};

} // namespace

SCOPELENS_SUITE(BrokenModelsTest)
#include "broken_models_test.moc"
