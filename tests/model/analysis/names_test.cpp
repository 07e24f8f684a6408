#include "model/support/plain_text.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>
#include <set>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// The rules as they are written: search every scope outwards, first for what is visible, then for what comes later.
std::pair<ValueId, bool> resolveNaively(const Model& model, const Read& read)
{
    const std::string_view name = nameRead(model, read);
    ValueId later;
    NodeId reader = read.node;
    for (ScopeId scope = read.scope; scope && !name.empty(); scope = model[scope].parent) {
        ValueId visible;
        for (const ValueId id : model.values.ids()) {
            const Value& value = model[id];
            if (value.scope != scope || value.name != name)
                continue;
            if (!value.node || !reader || model[value.node].position < model[reader].position)
                visible = id;
            else if (!later)
                later = id;
        }
        if (visible)
            return {visible, false};
        reader = model[scope].owner;
    }
    return {later, static_cast<bool>(later)};
}

/// Draws every name from a few, so that all kinds of clashes and gaps occur.
void scramble(ModelSpec& model, unsigned seed)
{
    std::mt19937 random(seed);
    const auto redraw = [&](std::string& name) {
        name = random() % 20 == 0 ? "" : "n" + std::to_string(random() % 25);
    };
    for (GraphSpec* graph : graphsOf(model)) {
        for (auto* values : {&graph->inputs, &graph->initializers, &graph->outputs}) {
            for (ValueSpec& value : *values)
                redraw(value.name);
        }
        for (NodeSpec& node : graph->nodes) {
            std::ranges::for_each(node.inputs, redraw);
            std::ranges::for_each(node.outputs, redraw);
        }
    }
}

class NamesTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithANaiveResolver_data()
    {
        QTest::addColumn<unsigned>("seed");
        QTest::addColumn<bool>("scrambled");
        for (unsigned seed = 0; seed < 40; ++seed)
            QTest::addRow("seed %u", seed) << seed << (seed % 4 != 0);
    }

    void agreesWithANaiveResolver()
    {
        QFETCH(unsigned, seed);
        QFETCH(bool, scrambled);
        ModelSpec spec = randomModel(seed, {.nodes = 90, .depth = 6, .ownerPercent = 40});
        if (scrambled)
            scramble(spec, seed);
        const auto resolved = resolve(spec);
        const Model& model = resolved->model;
        const Names& names = resolved->names;

        Table<ScopeId, std::set<ValueId>> captures(model.scopes.size());
        Table<ValueId, std::vector<ReadId>> reads(model.values.size());
        for (const ReadId id : names.reads().ids()) {
            const Read& read = names[id];
            const auto [value, late] = resolveNaively(model, read);
            QCOMPARE(read.value.index(), value.index());
            QCOMPARE(read.late, late);
            QVERIFY(scrambled || (!late && !read.unresolved()));
            QVERIFY(id == (read.node ? names.input(read.node, read.slot) : names.output(read.scope, read.slot)));
            if (!value)
                continue;
            int levels = 0;
            for (ScopeId scope = read.scope; scope != model[value].scope; scope = model[scope].parent, ++levels)
                captures[scope].insert(value);
            QCOMPARE(read.levels, levels);
            reads[value].push_back(id);
            QVERIFY(read.node || meaningIn(model, read.scope, nameRead(model, read)) == value);
        }
        for (const ScopeId scope : model.scopes.ids())
            QVERIFY(std::ranges::is_permutation(names.captures(scope), captures[scope]));
        for (const ValueId value : model.values.ids())
            QVERIFY(std::ranges::equal(names.readsOf(value), reads[value]));
    }

    void capturesFromEveryLevel()
    {
        const auto resolved = resolveCase("ok_capture_four_levels");
        const ScopeId innermost = scopeAt(*resolved, "main/0.body/2.then_branch/1.body/1.then_branch");
        QMap<QString, int> levels;
        for (const Read& read : resolved->names.reads()) {
            if (read.scope == innermost && read.captured())
                levels[plainText(nameRead(resolved->model, read))] = read.levels;
        }
        QCOMPARE(levels, (QMap<QString, int>{{"x", 4}, {"w", 4}, {"lvl1", 3}, {"lvl2", 2}, {"acc2", 1}}));
    }

    void matchesTheCorpus()
    {
        SKIP_WITHOUT_CORPUS();
        const auto rows = rowsOf(corpusPath("expected.tsv"));
        QVERIFY(!rows.isEmpty());
        for (const QStringList& row : rows) {
            const auto resolved = resolve(corpusPath(row[0]));
            std::size_t crossings = 0;
            for (const ScopeId scope : resolved->model.scopes.ids())
                crossings += resolved->names.captures(scope).size();
            const QStringList found{row[0], QString::number(resolved->model.scopes.size()),
                QString::number(resolved->model.nodes.size()),
                QString::number(std::ranges::count_if(resolved->names.reads(), &Read::captured)),
                QString::number(crossings)};
            QCOMPARE(found.join(u' '), row.first(found.size()).join(u' '));
        }
    }
};

} // namespace

SCOPELENS_SUITE(NamesTest)
#include "names_test.moc"
