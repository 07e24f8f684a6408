#include "model/profile/profile_reader.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/forms/archive.h"
#include "model/onnx/limits.h"
#include "model/support/plain_text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTextStream>

#include <nlohmann/json.hpp>

#include <QBuffer>
#include <charconv>
#include <unordered_map>

namespace scopelens {
namespace {

/// Hands the parser a file in any of Unicode's encodings as UTF-8, a block at a time.
class Utf8Blocks : public std::streambuf {
public:
    Utf8Blocks(QIODevice& file, const Progress& progress) : m_file(file), m_text(&file), m_progress(progress) {}

    bool atEnd() const { return m_block.isEmpty(); }

protected:
    int_type underflow() override
    {
        constexpr qint64 blockSize = 1 << 18;
        m_progress.report(
            static_cast<double>(m_file.pos()) / static_cast<double>(std::max(m_file.size(), m_file.pos() + 1)));
        m_block = m_encoder(m_text.read(blockSize));
        setg(m_block.data(), m_block.data(), m_block.data() + m_block.size());
        return m_block.isEmpty() ? traits_type::eof() : traits_type::to_int_type(m_block.front());
    }

private:
    QIODevice& m_file;
    QTextStream m_text;
    const Progress& m_progress;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
    QByteArray m_block;
};

/// Keeps the few fields of each event that matter. The events are the file's list, that of its
/// "traceEvents", or one object after another.
class EventCollector final : public nlohmann::json::json_sax_t {
public:
    explicit EventCollector(ProfileEvents& profile) : m_profile(profile) {}

    bool foundList() const { return m_foundList || !m_profile.events.empty(); }

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool number_integer(number_integer_t number) override { return take(number); }
    bool number_unsigned(number_unsigned_t number) override { return take(static_cast<std::int64_t>(number)); }
    bool number_float(number_float_t number, const string_t&) override
    {
        return take(static_cast<std::int64_t>(std::clamp(number, 0.0, static_cast<double>(latest))));
    }

    bool string(string_t& text) override
    {
        std::int64_t number = 0;
        if (std::string* target = level() == 1 || level() == 2 ? textFor(m_field) : nullptr)
            *target = text;
        else if (std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc())
            take(number); // The index is written as text.
        return true;
    }

    bool key(string_t& name) override
    {
        if (m_depth == 1)
            m_listFollows = name == "traceEvents";
        if (level() < 0)
            m_field = Field::Other;
        else if (level() <= 2)
            m_field = fieldCalled(name, level() == 2);
        else if (std::string* shapes = level() == 4 ? shapesFor(m_field) : nullptr)
            shapes->append(name).push_back('[');
        return true;
    }

    bool start_object(std::size_t) override
    {
        ++m_depth;
        return true;
    }

    bool end_object() override
    {
        if (level() == 1)
            finishEvent();
        else if (std::string* shapes = level() == 4 ? shapesFor(m_field) : nullptr)
            shapes->append("] ");
        --m_depth;
        return true;
    }

    bool start_array(std::size_t) override
    {
        ++m_depth;
        if (m_depth == 1 || (m_depth == 2 && m_listFollows)) {
            m_listDepth = m_depth;
            m_foundList = true;
        }
        return true;
    }

    bool end_array() override
    {
        m_listDepth = m_depth == m_listDepth ? outside : m_listDepth;
        --m_depth;
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception&) override
    {
        errorPosition = position;
        return false;
    }

    std::size_t errorPosition = 0;

private:
    enum class Field : std::uint8_t { Other, Name, Start, Duration, Thread, Op, Provider, Index, Inputs, Outputs };
    static constexpr int outside = -1;
    /// So that no sum overflows: sixty years since the epoch, and ten days.
    static constexpr Microseconds latest = Microseconds{1} << 61;
    static constexpr Microseconds longest = 864'000'000'000;

    /// 1 in an event, 2 in its arguments, and 4 in the shape of one operand.
    int level() const { return m_listDepth == outside ? -1 : m_depth - m_listDepth; }

    static Field fieldCalled(std::string_view name, bool inArguments)
    {
        // Those of the event, and then those of its arguments.
        static constexpr auto names = std::to_array<std::pair<std::string_view, Field>>({{"name", Field::Name},
            {"ts", Field::Start}, {"dur", Field::Duration}, {"tid", Field::Thread}, {"op_name", Field::Op},
            {"provider", Field::Provider}, {"node_index", Field::Index}, {"graph_index", Field::Index},
            {"input_type_shape", Field::Inputs}, {"output_type_shape", Field::Outputs}});
        for (const auto& [known, field] : names) {
            if (known == name && inArguments == (field >= Field::Op))
                return field;
        }
        return Field::Other;
    }

    std::string* textFor(Field field)
    {
        return field == Field::Name    ? &m_kernel.name
            : field == Field::Op       ? &m_kernel.op
            : field == Field::Provider ? &m_kernel.provider
                                       : nullptr;
    }

    std::string* shapesFor(Field field)
    {
        return field == Field::Inputs ? &m_inputs : field == Field::Outputs ? &m_outputs : nullptr;
    }

    bool take(std::int64_t number)
    {
        if (m_field == Field::Start)
            m_event.start = std::clamp<Microseconds>(number, 0, latest);
        else if (m_field == Field::Duration)
            m_event.duration = std::clamp<Microseconds>(number, 0, longest);
        else if (m_field == Field::Thread)
            m_event.thread = m_threads.try_emplace(number, m_threads.size()).first->second;
        else if (m_field == Field::Index)
            m_kernel.index = number;
        else if (std::string* shapes = shapesFor(m_field))
            shapes->append(shapes->ends_with('[') ? "" : ",").append(std::to_string(number));
        return true;
    }

    void identifyNode()
    {
        m_key.assign(m_kernel.name).append(1, '\0').append(m_kernel.op).append(1, '\0').append(m_kernel.provider);
        const auto [kernel, isNew] =
            m_kernels.try_emplace(m_key.append(1, '\0').append(std::to_string(m_kernel.index)));
        if (isNew)
            kernel->second = m_profile.kernels.add(m_kernel);
        m_event.kernel = kernel->second;

        auto shapes = m_shapes.find(m_inputs.append(1, '|').append(m_outputs));
        if (shapes == m_shapes.end())
            shapes = m_shapes.emplace(m_profile.shapes.emplace_back(m_inputs), ShapesId(m_shapes.size())).first;
        m_event.shapes = shapes->second;
    }

    void finishEvent()
    {
        using Kind = ProfileEvents::Event::Kind;
        constexpr std::string_view ending = "_kernel_time";
        const bool isNode = m_kernel.name.ends_with(ending);
        const bool isRun = m_kernel.name == "model_run";
        if (isNode || isRun || m_kernel.name.ends_with("Executor::Execute")) {
            if (m_profile.events.size() == limits::profileEvents)
                throw Error(Error::Code::Profile,
                    "It has more than the limit of " + counted(limits::profileEvents, "event")
                        + ". Profile fewer runs.",
                    m_profile.path);
            m_event.kind = isNode ? Kind::Node : isRun ? Kind::Run : Kind::Graph;
            if (isNode) {
                m_kernel.name.resize(m_kernel.name.size() - ending.size());
                identifyNode();
            }
            m_profile.events.push_back(m_event);
        }
        for (std::string* text : {&m_kernel.name, &m_kernel.op, &m_kernel.provider, &m_inputs, &m_outputs})
            text->clear();
        m_kernel.index = -1;
        m_event = {};
        m_field = Field::Other;
    }

    ProfileEvents& m_profile;
    int m_depth = 0;
    int m_listDepth = 0; ///< 0 until a list begins, since the events may stand without one.
    bool m_listFollows = false;
    bool m_foundList = false;
    Field m_field = Field::Other;

    ProfileEvents::Event m_event;
    ProfileEvents::Kernel m_kernel;
    std::string m_inputs;
    std::string m_outputs;
    std::string m_key;

    std::unordered_map<std::int64_t, std::uint32_t> m_threads;
    std::unordered_map<std::string, KernelId> m_kernels;
    std::unordered_map<std::string_view, ShapesId> m_shapes;
};

std::shared_ptr<const ProfileEvents> readEvents(QIODevice& file, const QString& path, const Progress& progress)
{
    const auto profile = std::make_shared<ProfileEvents>();
    profile->path = path;
    Utf8Blocks blocks(file, progress);
    std::istream stream(&blocks);
    EventCollector collector(*profile);
    bool whole = true;
    for (int next = 0; whole && (next = (stream >> std::ws).peek()) != std::istream::traits_type::eof();) {
        // Lines that were filtered out of a list still have their commas.
        if (next == ',' || next == ']')
            stream.get();
        else
            whole = nlohmann::json::sax_parse(stream, &collector, nlohmann::json::input_format_t::json, false);
    }
    if (!collector.foundList())
        throw Error(Error::Code::Profile,
            "This is no profile of ONNX Runtime, which is a JSON list of events.  If it is in an archive, unpack it "
            "first.",
            path);
    if (!whole)
        profile->cutOff = (blocks.atEnd() ? "The profile is cut off"
                                          : "The profile is damaged after " + counted(collector.errorPosition, "byte"))
            + QStringLiteral(", and was read as far as it goes.");
    if (profile->kernels.empty())
        throw Error(Error::Code::Profile,
            whole ? "The profile has no event of a node. Run the model before the profiling ends."
                  : "The profile breaks off before the first event of a node.",
            path);
    nestEvents(*profile);
    return profile;
}

} // namespace

bool isProfile(const QString& path)
{
    constexpr qint64 sniffed = 1024;
    static const QRegularExpression start(
        R"re(\A\s*(?:\[\s*\{|\{.*"traceEvents"|\{(?=[^\n]*"dur")).*"(?:cat|ph|ts|pid|args)")re",
        QRegularExpression::DotMatchesEverythingOption);
    // A pipe can be read only once.
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    QByteArray head = file.read(4 * sniffed);
    if (isGzip(head.toStdString()))
        head = QByteArray::fromStdString(gunzipHead(head.toStdString()));
    return start.match(QTextStream(head).read(sniffed)).hasMatch();
}

std::shared_ptr<const ProfileEvents> readProfile(const QString& path, const Progress& progress)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Error::Code::Profile, "The profile cannot be opened: " + file.errorString() + u'.', path);
    return readProfile(file, path, progress);
}

std::shared_ptr<const ProfileEvents> readProfile(QIODevice& file, const QString& path, const Progress& progress)
{
    if (isGzip(file.peek(2).toStdString())) {
        try {
            const std::string bytes = gunzip(ByteSource(file.readAll().toStdString()), progress);
            QByteArray view = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
            QBuffer unpacked(&view);
            unpacked.open(QIODevice::ReadOnly);
            return readEvents(unpacked, path, progress);
        } catch (const Error& refusal) {
            throw Error(Error::Code::Profile, refusal.cause, path);
        }
    }
    return readEvents(file, path, progress);
}

} // namespace scopelens
