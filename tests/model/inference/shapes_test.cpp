#include "model/ir/formula.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/shape_program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

using NamedSizes = std::map<std::string, std::int64_t, std::less<>>;

std::optional<std::int64_t> evaluated(std::string_view text, const NamedSizes& sizes)
{
    return Formula::parse(text, [&](std::string_view name) { return sizes.at(std::string(name)); }).number();
}

enum class Agreement : std::uint8_t { Wrong, Partial, Whole };

Agreement agreementOf(const Type& type, const std::vector<std::int64_t>& real, const NamedSizes& sizes)
{
    if (!type.shape || type.shape->size() != real.size())
        return type.shape ? Agreement::Wrong : Agreement::Partial;
    Agreement agreement = Agreement::Whole;
    for (std::size_t axis = 0; axis < real.size(); ++axis) {
        const Dimension& stated = (*type.shape)[axis];
        const auto size = stated.size ? stated.size : evaluated(stated.symbol, sizes);
        agreement = std::min(agreement,
            stated == Dimension()    ? Agreement::Partial
                : size == real[axis] ? Agreement::Whole
                                     : Agreement::Wrong);
    }
    return agreement;
}

/// Of a word such as "--dim=batch=3".
Assumption assumptionOf(const QString& word)
{
    const auto kind = word.startsWith("--dim") ? Assumption::Kind::Dimension
        : word.startsWith("--shape")           ? Assumption::Kind::Shape
                                               : Assumption::Kind::Value;
    return Assumption::parse(kind, word.section(u'=', 1).toStdString());
}

class ShapesTest : public QObject {
    Q_OBJECT

private slots:
    void givesFormulas_data()
    {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* inputs, const char* nodes, const char* expected) {
            QTest::newRow(name) << inputs << nodes << expected;
        };
        row("heads", "float[b,s,16] x",
            "s = Shape<end=2>(x) k = Constant<value_ints=[-1,8]>() t = Concat<axis=0>(s,k) y = Reshape(x,t)",
            "float32[b,s,2,8]");
        row("copy", "float[b,s,16] x", "k = Constant<value_ints=[0,-1]>() y = Reshape(x,k)", "float32[b,16*s]");
        row("a size that may be 0 means copy", "float[6] x, float[k] o",
            "s = Shape(o) k = Constant<value_ints=[-1]>() t = Concat<axis=0>(s,k) y = Reshape(x,t)", "float32[?,?]");
        row("cache", "float[b,past,8] p, float[b,seq,8] x", "y = Concat<axis=1>(p,x)", "float32[b,past+seq,8]");
        row("either may be 1", "float[n] x, float[m] o", "y = Add(x,o)", "float32[?]");
        row("a later node settles it", "float[n] x, float[m] o, float[n,2] w", "y = Add(x,o) z = MatMul(y,w)",
            "float32[n]");
        row("rows of a table", "float[n] x, float[512] w",
            "s = Shape(x) z = Constant<value_ints=[0]>() t = Slice(w,z,s) y = Add(x,t)", "float32[n]");
        row("convolution", "float[b,1,n] x, float[8,1,3] w", "y = Conv<strides=[2],pads=[1,1]>(x,w)",
            "float32[b,8,(n+1)//2]");
        row("transposed", "float[b,8,n] x, float[8,1,4] w", "y = ConvTranspose<strides=[2],pads=[1,1]>(x,w)",
            "float32[b,1,2*n]");
        row("pool", "float[b,1,n] x", "y = MaxPool<kernel_shape=[3],strides=[2],ceil_mode=1>(x)", "float32[b,1,n//2]");
        row("pad", "float[n] x", "p = Constant<value_ints=[1,2]>() y = Pad(x,p)", "float32[n+3]");
        row("squeeze what may be 1", "float[n,1] x", "y = Squeeze(x)", "float32");
        row("data decides", "float[n] x", "y = NonZero(x)", "int64[1,?]");
        row("declared as a formula", "float[n] x", "s = Size(x) y = Add(s,s)", "int64[] = 2*n");
        row("invented names", "float[unk__3,Add_output_0_dim_1] x", "y = Relu(x)", "float32[?,?]");
        row("too many elements", "float[n] x", "k = Constant<value_ints=[129]>() y = ConstantOfShape(k)",
            "float32[129]");
        row("quantized product", "float[b,s,32] x, uint8[64,1,16] w, float[64] k",
            "y = com.microsoft.MatMulNBits<K=32,N=64>(x,w,k)", "float32[b,s,64]");
        row("fused product", "float[b,m,8] x, float[b,n,8] w", "y = com.microsoft.FusedMatMul<transB=1>(x,w)",
            "float32[b,m,n]");
        row("skip", "float[b,s,8] x, float[8] g", "o,m,v,y = com.microsoft.SkipLayerNormalization(x,x,g)",
            "float32[b,s,8]");
        row("attention", "float[b,s,8] x, float[8,24] w, float[24] k, int32[b] m, float[2,b,2,p,4] c",
            "o,y = com.microsoft.Attention<num_heads=2>(x,w,k,m,c)", "float32[2,b,2,p+s,4]");
        row("grouped attention", "float[b,s,32] x, float[b,s,16] k, float[b,2,p,8] c, int32[b] l, int32[b,t] m",
            "n = Shape<start=1>(m) t = Cast<to=6>(n) o,y,v = "
            "com.microsoft.GroupQueryAttention<num_heads=4,kv_num_heads=2>(x,k,k,c,c,l,t)",
            "float32[b,2,max(p,t),8]");
        row("defined by a function", "float[n] x", "y = GreaterOrEqual(x,x)", "bool[n]");
    }

    void givesFormulas()
    {
        QFETCH(QString, inputs);
        QFETCH(QString, nodes);
        QFETCH(QString, expected);
        const auto report =
            makeReport(resolveText(QString("g (%1) => () { %2 }").arg(inputs, nodes).toStdString(), 15));
        const Inference::Entry& entry = report->inference.at(valueAt(*report->resolved, "main", "y"));
        QCOMPARE(QString::fromStdString(typeText(entry.type) + (entry.value.known() ? " = " + entry.value.text() : "")),
            expected);
    }

    void believesADeclarationOnlyWhereNoRuleReaches()
    {
        const auto report = makeReport(
            resolve(ModelSpec{.graph = {.inputs = {{"x", "float32[n,4]"}},
                                  .nodes = {{"Relu", {"x"}, {"stale"}}, {"NonZero", {"x"}, {"traced"}},
                                      {"Mystery", {"x"}, {"told"}, "", {}, "custom"}, {"Neg", {"told"}, {"next"}}},
                                  .valueInfos = {{"stale", "float32[1,4]"}, {"traced", "int64[2,7]"},
                                      {"told", "float32[n,Mystery_dim_1,3]"}}}}));
        const auto typeOf = [&](const char* name) {
            return typeText(report->types[valueAt(*report->resolved, "main", name)].type);
        };
        QCOMPARE(typeOf("stale"), "float32[n,4]");
        QCOMPARE(typeOf("traced"), "int64[2,?]");
        QCOMPARE(typeOf("next"), "float32[n,?,3]");
    }

    void eachCallHasItsOwnTypes()
    {
        const auto report = makeReport(resolve(
            ModelSpec{.graph = {.inputs = {{"x", "float32[n,4]"}, {"w", "float32[3,4]"}},
                          .nodes = {{"F", {"x"}, {"y"}, "", {}, "local"}, {"F", {"w"}, {"z"}, "", {}, "local"}}},
                .functions = {{"F",
                    {.inputs = {{"a"}, {"least"}}, .nodes = {{"Clip", {"a", "least"}, {"b"}}}, .outputs = {{"b"}}}}}}));
        const ValueId inner = valueAt(*report->resolved, "function[0]", "b");
        const std::vector<NodeId>& calls = report->model()[Model::main].nodes;
        QCOMPARE(typeText(report->types[inner].type), "float32[?,4]");
        QCOMPARE(typeText(report->types.at(inner, std::span(calls).first(1)).type), "float32[n,4]");
        QCOMPARE(typeText(report->types.at(inner, std::span(calls).last(1)).type), "float32[3,4]");
    }

    void theOrderOfTheFileDoesNotMatter()
    {
        const auto report = makeReport(resolveText("g (float[n] x) => () { y = Concat<axis=0>(t,t) t = Relu(x) }"));
        QCOMPARE(typeText(report->types[valueAt(*report->resolved, "main", "y")].type), "float32[2*n]");
    }

    void agreesWithRunsOfRandomPrograms()
    {
        std::size_t whole = 0;
        std::size_t all = 0;
        for (int seed = 0; seed < seedCount(40); ++seed) {
            const ShapeProgram program = randomShapeProgram(seed);
            const auto resolved = resolve(program.model);
            Assumptions assumptions;
            for (const auto& [name, size] : program.sizes)
                assumptions.push_back({Assumption::Kind::Dimension, name, std::to_string(size)});
            for (const bool assumed : {false, true}) {
                const auto report = makeReport(resolved, {.assumptions = assumed ? assumptions : Assumptions()});
                const auto where = [&](const std::string& name) {
                    return QStringLiteral("seed %1, %2, assumed %3").arg(seed).arg(name.c_str()).arg(assumed).toUtf8();
                };
                QVERIFY2(shapeFailures(report->findings).empty(),
                    where(shapeFailures(report->findings).empty()
                            ? ""
                            : shapeFailures(report->findings)[0]->message.brief().plain().toStdString()));
                for (const auto& [name, shape] : program.shapes) {
                    const Agreement agreement =
                        agreementOf(report->inference.at(valueAt(*resolved, "main", name)).type, shape, program.sizes);
                    QVERIFY2(agreement >= (assumed ? Agreement::Whole : Agreement::Partial), where(name));
                    whole += !assumed && agreement == Agreement::Whole ? 1 : 0;
                    all += assumed ? 0 : 1;
                }
                for (const auto& [name, number] : program.numbers) {
                    const std::string value = report->inference.at(valueAt(*resolved, "main", name)).value.text();
                    QVERIFY2(value.empty() ? !assumed
                                           : evaluated(value.substr(1, value.size() - 2), program.sizes) == number,
                        where(name));
                }
            }
        }
        QVERIFY(whole * 2 > all);
    }

    void agreesWithRealRuns_data()
    {
        SKIP_WITHOUT_CORPUS();
        QTest::addColumn<QStringList>("run");
        for (const QStringList& run : rowsOf(corpusPath("observed/runs.tsv")))
            QTest::newRow(qPrintable(run[0])) << run;
    }

    void agreesWithRealRuns()
    {
        QFETCH(QStringList, run);
        const auto resolved = resolve(corpusPath(run[1]));
        Assumptions assumptions;
        NamedSizes sizes;
        for (const QString& word : run[2].split(u' ')) {
            const Assumption& assumption = assumptions.emplace_back(assumptionOf(word));
            sizes[assumption.name] = QString::fromStdString(assumption.text).toLongLong();
        }
        for (const bool assumed : {false, true}) {
            const auto report = makeReport(resolved, {.assumptions = assumed ? assumptions : Assumptions()});
            std::array<int, 3> steady{};
            for (const QStringList& row : rowsOf(corpusPath("observed/" + run[0]))) {
                const Type& type =
                    report->inference.at(valueAt(*resolved, row[0].toStdString(), row[1].toStdString())).type;
                for (const QString& text : row[2].split(u' ')) {
                    std::vector<std::int64_t> shape;
                    for (const QJsonValue size : QJsonDocument::fromJson(text.toUtf8()).array())
                        shape.push_back(size.toInteger());
                    const Agreement agreement = agreementOf(type, shape, sizes);
                    QVERIFY2(agreement != Agreement::Wrong, qPrintable(row[1]));
                    steady.at(static_cast<std::size_t>(agreement)) += text == row[2] ? 1 : 0;
                }
            }
            for (const QString& branch : run[3] == "-" ? QStringList() : run[3].split(u' '))
                QVERIFY2(report->inference.isReachable(scopeAt(*resolved, branch.toStdString())), qPrintable(branch));
            const bool hasNamedSizes = run[2].contains("--dim") && !run[0].startsWith("t5");
            const bool knowsOpset = resolved->model.opsets.front().version <= highestOpset("");
            if (knowsOpset && (assumed || hasNamedSizes))
                QVERIFY(steady[2] >= (steady[1] + steady[2]) * (assumed ? 0.98 : 0.95));
        }
    }

    void mendsTheLossesOfTheFaults()
    {
        SKIP_WITHOUT_CORPUS();
        for (const auto& [file, expected] : {std::pair("greater_or_equal_12", "bool[2,3]"),
                 {"resize_value_floats", "float32[1,1,4,4]"}, {"fn_omitted_optional", "uint8[1,2]"}}) {
            const auto report = makeReport(resolve(corpusPath("faults/" + QString(file) + ".onnx")));
            const ValueId result = report->model()[report->model()[Model::main].nodes.back()].outputs.front();
            QCOMPARE(typeText(report->inference.at(result).type), expected);
        }
        const auto glow = makeReport(resolve(corpusPath("faults/glow_kinds.onnx")));
        QVERIFY(std::ranges::all_of(
            glow->model().values.ids(), [&](ValueId value) { return glow->types[value].type.known(); }));
    }
};

} // namespace

SCOPELENS_SUITE(ShapesTest)
#include "shapes_test.moc"
