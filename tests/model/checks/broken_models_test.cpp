#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// A valid random model, and the ways to break it. Each returns the findings that must follow.
class Victim {
public:
    explicit Victim(unsigned seed)
        : m_random(seed), m_spec(randomModel(seed, {.nodes = 120, .ownerPercent = 30})), m_valid(resolve(m_spec)),
          m_graphs(graphsOf(m_spec))
    {}

    const ModelSpec& spec() const { return m_spec; }

    QStringList drop()
    {
        const ValueId id = pick([&](ValueId value) { return m_model[value].kind == ValueKind::Initializer; });
        auto& initializers = graphOf(id).initializers;
        initializers.erase(initializers.begin() + m_model[id].slot);
        return lost(id);
    }

    QStringList rename()
    {
        const ValueId id = pick([&](ValueId value) { return m_model[value].node && !m_names.readsOf(value).empty(); });
        graphOf(id).nodes[m_model[m_model[id].node].position].outputs[m_model[id].slot].insert(0, "renamed/");
        return lost(id);
    }

    QStringList reorder()
    {
        const ValueId id = pick([&](ValueId value) {
            return m_model[value].node && m_model[m_model[value].node].outputs.size() == 1 && readsByNodes(value) > 0;
        });
        auto& nodes = graphOf(id).nodes;
        const auto producer = nodes.begin() + m_model[m_model[id].node].position;
        std::rotate(producer, producer + 1, nodes.end());
        return QStringList(readsByNodes(id), finding("use-before-definition", id));
    }

    QStringList shadow()
    {
        const auto lastRead = [&](ValueId value) { return m_names[m_names.readsOf(value).back()]; };
        const ValueId id = pick([&](ValueId value) {
            return m_model[value].kind != ValueKind::Input && !m_names.readsOf(value).empty()
                && lastRead(value).captured();
        });
        m_graphs[lastRead(id).scope.index()]->initializers.push_back({std::string(m_model[id].name)});
        return {finding("shadowing", id)};
    }

    /// The finding is about the second operand, whichever of the two changed.
    QStringList retype()
    {
        const auto readOf = [&](ValueId value) { return m_names[m_names.readsOf(value).front()]; };
        const ValueId id = pick([&](ValueId value) {
            if (m_model[value].kind != ValueKind::Initializer || m_model[m_model[value].scope].function)
                return false;
            const Node& reader = m_model[readOf(value).node];
            return reader.inputs.size() == 2 && reader.bodies.empty();
        });
        graphOf(id).initializers[m_model[id].slot].type = "float16[2]";
        return {finding("type-conflict", m_names[m_names.input(readOf(id).node, 1)].value)};
    }

private:
    ValueId pick(const std::function<bool(ValueId)>& suits)
    {
        std::vector<ValueId> candidates;
        std::ranges::copy_if(m_model.values.ids(), std::back_inserter(candidates), suits);
        return candidates.at(m_random() % std::max<std::size_t>(candidates.size(), 1));
    }

    GraphSpec& graphOf(ValueId value) { return *m_graphs[m_model[value].scope.index()]; }

    qsizetype readsByNodes(ValueId value) const
    {
        return std::ranges::count_if(
            m_names.readsOf(value), [&](ReadId read) { return static_cast<bool>(m_names[read].node); });
    }

    QString finding(const std::string& code, ValueId value) const
    {
        return QString::fromStdString(code + ":" + std::string(m_model[value].name));
    }

    QStringList lost(ValueId id) const
    {
        const bool reused = std::ranges::count(m_model.values, m_model[id].name, &Value::name) > 1;
        return QStringList(std::ssize(m_names.readsOf(id)), finding(reused ? "not-visible" : "undefined-name", id));
    }

    std::mt19937 m_random;
    ModelSpec m_spec;
    std::shared_ptr<const ResolvedModel> m_valid;
    const Model& m_model = m_valid->model;
    const Names& m_names = m_valid->names;
    std::vector<GraphSpec*> m_graphs;
};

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
