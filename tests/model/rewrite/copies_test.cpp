#include "model/diff/comparison.h"
#include "model/rewrite/extract.h"
#include "model/rewrite/fix.h"
#include "model/rewrite/specialize.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/suite.h"
#include "tests/support/victim.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QStringList faultsOfCopy(const Copy& copy)
{
    QStringList faults;
    for (const Finding& finding : copy.report->findings) {
        if (finding.severity > Severity::Note)
            faults.append(finding.message.brief().plain());
    }
    return faults;
}

QStringList changesBetween(std::shared_ptr<const ResolvedModel> before, const Copy& copy)
{
    QStringList texts;
    const auto comparison = compareModels(pairModels({std::move(before), copy.report->resolved}));
    for (const Change& change : comparison->changes) {
        if (change.kind != ChangeKind::Renamed)
            texts.append(change.text.plain());
    }
    return texts;
}

QString borderOfCopy(const Copy& copy)
{
    const Model& model = copy.report->model();
    QStringList words;
    for (const ValueId input : model[Model::main].inputs)
        words.append(QString::fromStdString(std::string(model[input].name) + ':' + typeText(model[input].declared)));
    for (const ValueId stored : model[Model::main].initializers)
        words.append(QString::fromStdString('=' + std::string(model[stored].name)));
    for (const ValueInfo& output : model[Model::main].outputs)
        words.append(QString::fromStdString('>' + output.name));
    return words.join(u' ');
}

const std::string loopWithCaptures = R"(
    g (int64 trips, bool flag, float[n] x) => (float[n] y) <float[1] w = {2}, float[1] spare = {5}> {
        h = Relu (x)
        y = Loop (trips, , x) <body = b (int64 i, bool go, float[n] s) => (bool on, float[n] next) {
            on = Identity (go)  a = Mul (s, w)  b = local.Twice (a)  next = Add (b, h) }> }
    <domain: "local", opset_import: ["" : 17]> Twice (p) => (q) { q = Add (p, p) }
    <domain: "local", opset_import: ["" : 17]> Unused (p) => (q) { q = Neg (p) })";

class CopiesTest : public QObject {
    Q_OBJECT

private slots:
    void aBrokenModelIsRepaired_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<unsigned>("seed");
        unsigned seed = 0;
        for (const char* fault : {"rename", "reorder", "shadow", "drop"}) {
            for (int round = 0; round < seedCount(8); ++round, ++seed)
                QTest::addRow("%s, seed %u", fault, seed) << fault << seed;
        }
    }

    void aBrokenModelIsRepaired()
    {
        QFETCH(QString, fault);
        QFETCH(unsigned, seed);
        const std::map<QString, QStringList (Victim::*)()> faults{{"drop", &Victim::drop}, {"rename", &Victim::rename},
            {"reorder", &Victim::reorder}, {"shadow", &Victim::shadow}};
        Victim victim(seed);
        const QStringList found = std::invoke(faults.at(fault), victim);
        const auto broken = resolve(victim.spec());
        const FixedCopy fixed = fixModel(makeReport(broken));
        if (fault == "drop") {
            QVERIFY(fixed.done.empty());
            QCOMPARE(std::ssize(fixed.left), found.size());
            return;
        }
        QCOMPARE(faultsOfCopy(fixed), QStringList());
        // The nearer value is the one that is meant, so its reads stay with it.
        const QStringList changes = changesBetween(fault == "shadow" ? broken : victim.valid(), fixed);
        // An output of the model keeps its name.
        if (fault == "rename" && changes.size() == 1 && changes[0].startsWith("Identity"))
            QCOMPARE(
                found.back().section(u':', 1).toStdString(), fixed.report->model()[Model::main].outputs.at(0).name);
        else
            QCOMPARE(changes, QStringList());
        QVERIFY(fixModel(fixed.report).done.empty());
    }

    void aChoiceIsLeftToTheUser()
    {
        const auto report = makeReport(resolveCase("bad_duplicate_body_initializer"));
        const FixedCopy left = fixModel(report);
        QVERIFY(left.done.empty());
        const Finding& finding = *std::ranges::find(report->findings, Severity::Error, &Finding::severity);
        QVERIFY(!finding.repairs.empty());
        for (const Repair& choice : finding.repairs)
            QCOMPARE(faultsOfCopy(fixFinding(report, finding, choice)), QStringList());
    }

    void aNameThatARuntimeReadsOtherwiseIsAChoice()
    {
        const auto twice = [](const std::string& last) {
            return fixModel(makeReport(resolveText("g (float[1] x) => (float[1] y) { k = Constant <value = float {12}> "
                                                   "() y = Mul (x, k) k = Constant <value = float {"
                + last + "}> () }")));
        };
        QVERIFY(twice("2").done.empty());
        QVERIFY(twice("12").left.empty());
        QVERIFY(fixModel(makeReport(resolveCase("bad_shadow_initializer_other_branch_captures"))).done.empty());
    }

    void aCastFollowsItsDeclarationAndItsReader()
    {
        const FixedCopy fixed = fixModel(makeReport(resolveText(
            "g (float16[4] x, bool[4] m) => (float16[4] y) <float16[4] f> { f = Cast <to = 1> (m) y = Mul (x, f) }")));
        QCOMPARE(faultsOfCopy(fixed), QStringList());
        QCOMPARE(*fixed.report->model()[NodeId(0)].attribute("to")->first<std::int64_t>(), 10);
    }

    void aDeclarationThatAReaderNeedsIsNotDropped()
    {
        const FixedCopy fixed = fixModel(makeReport(resolveText(
            "g (float16[4] x, float[4] z) => (float16[4] y) <float16[4] f> { f = Relu (z) y = Mul (x, f) }")));
        QVERIFY(fixed.done.empty());
        QVERIFY(!fixed.left.empty());
    }

    void aLongChainOfStaleTypesGoesAtOnce()
    {
        ModelSpec spec{{.inputs = {{"v0"}}, .outputs = {{"v200"}}}};
        for (int index = 1; index <= 200; ++index) {
            spec.graph.nodes.push_back({"Relu", {"v" + std::to_string(index - 1)}, {"v" + std::to_string(index)}});
            spec.graph.valueInfos.push_back({"v" + std::to_string(index), "float16[2]"});
        }
        spec.graph.valueInfos.pop_back();
        const FixedCopy fixed = fixModel(makeReport(resolve(spec)));
        QCOMPARE(faultsOfCopy(fixed), QStringList());
        QCOMPARE(fixed.done.size(), 1U);
    }

    void aCopyKnowsWhereEachPartWent()
    {
        const auto report = makeReport(resolveText(loopWithCaptures));
        const Copy copy = extractPart(report, wholeScope(*report->resolved, scopeAt(*report->resolved, "main/1.body")));
        QCOMPARE(copy.ids[scopeAt(*report->resolved, "main/1.body")], Model::main);
        QVERIFY(!copy.ids[Model::main]);
        std::size_t kept = 0;
        for (const ValueId value : report->model().values.ids()) {
            kept += copy.ids[value] ? 1 : 0;
            QVERIFY(!copy.ids[value] || copy.report->model()[copy.ids[value]].name == report->model()[value].name);
        }
        QCOMPARE(kept, copy.report->model().values.size());
    }

    void onlyTheNamedCodesAreRepaired()
    {
        const auto report = makeReport(resolveCase("bad_capture_defined_later"));
        QCOMPARE(
            fixModel(report, std::array{std::string("shadowing")}).left.at(0).why, "Its repair was not asked for.");
        QCOMPARE(fixModel(report, std::array{std::string("use-before-definition")}).done.size(), 1U);
    }

    void aBodyBringsItsWeightsAndFunctions()
    {
        const auto resolved = resolveText(loopWithCaptures);
        const Copy copy = extractPart(makeReport(resolved), wholeScope(*resolved, scopeAt(*resolved, "main/1.body")));
        QCOMPARE(borderOfCopy(copy), "i:int64[] go:bool[] s:float32[n] h:float32[n] =w >on >next");
        QCOMPARE(copy.report->model().functions.size(), 1U);
    }

    void aPartLiesBetweenNamesInsideABody()
    {
        const auto resolved = resolveText(loopWithCaptures);
        const auto between = [&](const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
            return extractPart(makeReport(resolved), partBetween(*resolved, inputs, outputs));
        };
        QCOMPARE(borderOfCopy(between({"b"}, {"next"})), "b:float32[n] h:float32[n] >next");
        QCOMPARE(borderOfCopy(between({}, {"a"})), "s:float32[n] =w >a");
        QVERIFY_THROWS_EXCEPTION(Error, between({"a"}, {"y"}));
        QVERIFY_THROWS_EXCEPTION(Error, between({}, {"nothing"}));
    }

    void everyScopeOfARandomModelStandsAlone()
    {
        for (unsigned seed = 0; seed < 3; ++seed) {
            const auto report = makeReport(resolve(randomModel(seed, {.nodes = 40})));
            for (const ScopeId scope : report->model().scopes.ids()) {
                // Nothing tells the types in a function that is never called.
                if (const FunctionId function = report->model()[scope].function; function
                    && !report->types[report->model()[report->model()[function].body].inputs.at(0)].type.known())
                    continue;
                const Copy copy = extractPart(report, wholeScope(*report->resolved, scope));
                QCOMPARE(faultsOfCopy(copy), QStringList());
                const auto pairing = pairModels({report->resolved, copy.report->resolved}, {}, {.root = scope});
                for (const NodeId node : report->model()[scope].nodes)
                    QVERIFY(pairing->nodes.of(Before, node));
                QVERIFY(!compareModels(pairing)->littleInCommon);
            }
        }
    }

    void aFaultStaysWhatItWas()
    {
        const auto report = makeReport(resolveCase("bad_fn_unknown_overload"));
        for (const Copy& copy :
            {specializeModel(report), extractPart(report, wholeScope(*report->resolved, Model::main))})
            QCOMPARE(copy.report->findings.at(0).code, report->findings.at(0).code);
    }

    void anUndecidedIfRemainsAndIsNamed()
    {
        const auto resolved = resolveText(R"(
            g (bool c, float[n] x) => (float[n] y) <int64 two = {2}, float[1] dead = {1}> {
                y = If (c) <then_branch = a () => (float[n] t) { s = Size (x)  is = Equal (s, two)
                        t = If (is) <then_branch = b () => (float[n] v) { v = Abs (x) },
                                     else_branch = c () => (float[n] v) { v = Neg (x) }> },
                    else_branch = d () => (float[n] t) { t = Add (x, dead) }> })");
        const Copy copy =
            specializeModel(makeReport(resolved, {.assumptions = {{Assumption::Kind::Value, "c", "true"}}}));
        QCOMPARE(borderOfCopy(copy), "x:float32[n] =two >y");
        QVERIFY2(copy.summary.back().plain().endsWith("remains; it depends on shapes."),
            qPrintable(copy.summary.back().plain()));
    }
};

} // namespace

SCOPELENS_SUITE(CopiesTest)
#include "copies_test.moc"
