#include "model/ir/formula.h"
#include "model/onnx/byte_source.h"
#include "model/onnx/source.h"
#include "model/report/report.h"
#include "tests/model/runtime/isolated_run.h"
#include "tests/model/runtime/operator_samples.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <cstring>
#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// One draw from a sample. Its names end in its number, so that many can share a model.
struct Trial {
    QString inputs;
    QString constants;
    QString nodes;
    QStringList outputs;
    std::map<std::string, std::int64_t, std::less<>> sizes;
    std::vector<RuntimeTensor> results;
    bool hasEmptyInput = false;
};

QString replaceEach(
    QString text, const QRegularExpression& pattern, const std::function<QString(const QString&)>& replacement)
{
    for (auto match = pattern.match(text); match.hasMatch();) {
        const QString fresh = replacement(match.captured(1));
        text.replace(match.capturedStart(), match.capturedLength(), fresh);
        match = pattern.match(text, match.capturedStart() + fresh.size());
    }
    return text;
}

Trial drawTrial(const OperatorSample& sample, int number, std::mt19937& random)
{
    static const QRegularExpression choice(R"(\(\|(.*?)\|\))");
    static const QRegularExpression letter(R"((?<=[\[,])([a-d])(?=[\],]))");
    static const QRegularExpression name(R"(\x22[^\x22]*\x22(*SKIP)(*F)|\b([ei-z]|r\d)\b)");
    static const QRegularExpression output(R"(\br\d_\d+)");
    const auto chosen = [&](const QString& text) {
        const auto pick = [&](const QString& list) {
            return list.split(u'|').at(static_cast<qsizetype>(random() % (list.count(u'|') + 1)));
        };
        return replaceEach(replaceEach(text, choice, pick), name,
            [&](const QString& word) { return word + u'_' + QString::number(number); });
    };

    Trial trial{.constants = chosen(sample.constants), .nodes = chosen(sample.node)};
    constexpr std::array edgeSizes{0, 1, 1, 2, 2, 3, 4, 5, 7};
    const auto namedPercent = random() % 3 * 50;
    std::map<QString, int> drawn;
    trial.inputs = replaceEach(chosen(sample.inputs), letter, [&](const QString& key) {
        int size = drawn.try_emplace(key, edgeSizes.at(random() % edgeSizes.size())).first->second;
        // Now and then an operand departs from the others, as it may by broadcasting or where it is empty.
        size = random() % 8 == 0 ? static_cast<int>(random() % 2) : size;

        trial.hasEmptyInput = trial.hasEmptyInput || size == 0;
        const QString symbol = QStringLiteral("%1%2_%3_%4").arg(key).arg(size).arg(random() % 2).arg(number);
        trial.sizes[symbol.toStdString()] = size;
        return random() % 100 < namedPercent ? symbol : QString::number(size);
    });
    for (const QRegularExpressionMatch& match : output.globalMatch(trial.nodes))
        trial.outputs.append(match.captured());
    trial.outputs.removeDuplicates();
    return trial;
}

std::shared_ptr<const ResolvedModel> modelOf(std::span<const Trial> trials, int opset)
{
    const auto joined = [&](auto text, const char* separator) {
        QStringList parts;
        for (const Trial& trial : trials)
            parts += trial.*text;
        parts.removeAll({});
        return parts.join(separator);
    };
    const QString constants = joined(&Trial::constants, ", ");
    return resolveText(QStringLiteral("g (%1) => (%2) %3 { %4 }")
                           .arg(joined(&Trial::inputs, ", "), joined(&Trial::outputs, ", "),
                               constants.isEmpty() ? constants : u'<' + constants + u'>', joined(&Trial::nodes, " "))
                           .toStdString(),
        opset);
}

/// Integers are 1, which suits indices and divisors, and so are bools.
Feeds feedsOf(const Model& model, const Trial& trial)
{
    Feeds feeds;
    for (const ValueId input : model[Model::main].inputs) {
        const Type& type = model[input].declared;
        RuntimeTensor& feed = feeds[std::string(model[input].name)];
        feed.element = type.element;
        std::int64_t count = 1;
        for (const Dimension& dimension : type.shape.value())
            count *= feed.dims.emplace_back(dimension.size ? *dimension.size : trial.sizes.at(dimension.symbol));
        for (; count > 0; --count)
            feed.bytes += '\1' + std::string(elementBits(type.element) / 8 - 1, '\0');
    }
    return feeds;
}

bool holds(const Dimension& stated, std::int64_t actual, const Trial& trial)
{
    const auto sizeOf = [&](std::string_view name) { return Formula(trial.sizes.find(name)->second); };
    if (stated.size || stated.symbol.empty())
        return stated.size.value_or(actual) == actual;
    return Formula::parse(stated.symbol, sizeOf).number() == actual;
}

bool holds(const Inference::Entry& stated, const RuntimeTensor& actual, const Trial& trial)
{
    if (stated.type.element != ElementType::Undefined && stated.type.element != actual.element)
        return false;
    if (!stated.type.shape || (stated.certainty == Certainty::OrdinarySizes && trial.hasEmptyInput))
        return true;
    if (!std::ranges::equal(*stated.type.shape, actual.dims,
            [&](const Dimension& one, std::int64_t size) { return holds(one, size, trial); }))
        return false;
    for (std::size_t index = 0; index < stated.value.items.size(); ++index) {
        const SmallValue::Item& item = stated.value.items[index];
        std::int64_t number = 0;
        const std::size_t width = elementBits(actual.element) / 8;
        std::memcpy(&number, actual.bytes.data() + index * width, width);
        if (const auto* truth = std::get_if<bool>(&item); truth && *truth != (number != 0))
            return false;
        if (const auto* whole = std::get_if<Dimension>(&item); whole && !holds(*whole, number, trial))
            return false;
    }
    return true;
}

/// ONNX Runtime runs single nodes with sizes at the edges, and whatever Scopelens states of them must hold.
class OperatorsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { SKIP_WITHOUT_RUNTIME(); }

    void whatIsStatedHoldsInEveryRun()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("node.onnx");
        std::map<int, std::vector<Trial>> trialsByOpset;
        QStringList failures;
        QVERIFY(!runtimeRefusal(path).isEmpty()); // This loads the runtime once for all children.
        for (int number = 0; const OperatorSample& sample : operatorSamples()) {
            std::vector<Trial> drawn;
            std::vector<PlannedRun> runs;
            for (int seed = 0; seed < seedCount(12); ++seed) {
                std::mt19937 random(++number);
                const Trial& trial = drawn.emplace_back(drawTrial(sample, number, random));
                const auto alone = modelOf({&trial, 1}, sample.opset);
                runs.push_back({folder.filePath(QString::number(seed) + ".onnx"), feedsOf(alone->model, trial)});
                writeFile(runs.back().path, alone->model.source->bytes->head(SIZE_MAX));
            }
            for (std::size_t index = 0; std::vector<RuntimeTensor>& results : runIsolated(runs))
                drawn[index++].results = std::move(results);
            std::erase_if(drawn, [](const Trial& trial) { return trial.results.empty(); });
            if (drawn.empty())
                failures.append("No trial of " + sample.op + " ran. " + runtimeRefusal(runs.back().path));
            extend(trialsByOpset[sample.opset], drawn);
        }

        for (const auto& [opset, trials] : trialsByOpset) {
            const auto report = makeReport(modelOf(trials, opset));
            std::set<NodeId> failing;
            for (const Inference::Fault& fault : report->inference.faults)
                failing.insert(
                    fault.violation.kind == Violation::Kind::Shapes && fault.failsRuns ? fault.node : NodeId());
            for (const Trial& trial : trials) {
                for (qsizetype index = 0; index < trial.outputs.size(); ++index) {
                    const ValueId value = valueAt(*report->resolved, "main", trial.outputs[index].toStdString());
                    const Inference::Entry& stated = report->inference.at(value);
                    const bool fails = failing.contains(report->model()[value].node);
                    if (fails || !holds(stated, trial.results[index], trial))
                        failures.append(QStringLiteral("%1 %2 { %3 }: %4 is said to be %5 %6, and is %7")
                                .arg(trial.inputs, trial.constants, trial.nodes, trial.outputs[index],
                                    fails ? "a failure" : typeText(stated.type).c_str(), stated.value.text().c_str(),
                                    QDebug::toString(trial.results[index].dims)));
                }
            }
        }
        for (const QString& failure : failures)
            qWarning().noquote() << failure;
        QCOMPARE(failures.size(), 0);
    }
};

} // namespace

SCOPELENS_SUITE(OperatorsTest)
#include "operators_test.moc"
