#include "model/support/name_map.h"

#include "tests/support/suite.h"

#include <QTest>

#include <map>
#include <random>

using namespace scopelens;

namespace {

class NameMapTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAMapAsItGrows()
    {
        for (const std::size_t expected : {0, 1, 7, 5000}) {
            std::mt19937 random(expected);
            std::map<std::string, int> counts;
            NameMap<int> map(expected);
            for (int step = 0; step < 4000; ++step) {
                const std::string name = step % 100 == 0 ? "" : std::to_string(random() % 3000);
                QCOMPARE(map.find(name) != nullptr, counts.contains(name));
                const auto entry = counts.try_emplace(name).first;
                QCOMPARE(++map[entry->first], ++entry->second);
            }
        }
    }

    void keepsAddressesUpToTheExpectedSize()
    {
        const std::vector<std::string> names{"a", "b", "c", "d"};
        NameMap<int> map(names.size());
        const int* first = &map[names.front()];
        for (int round = 0; round < 2; ++round) {
            for (const std::string& name : names)
                map[name] = round;
        }
        QCOMPARE(map.find(names.front()), first);
    }
};

} // namespace

SCOPELENS_SUITE(NameMapTest)
#include "name_map_test.moc"
