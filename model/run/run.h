#pragma once

#include "model/analysis/address/address.h"
#include "model/analysis/address/resolved_model.h"
#include "model/onnx/writer/probed_model.h"
#include "model/run/inputs.h"

#include <deque>
#include <set>

namespace scopelens {

/// One time that an instance of a scope was entered.
using FrameId = Id<struct FrameTag>;
/// A number from 0 for each Loop, Scan or search around something, the outermost first.
using Iteration = std::vector<std::uint32_t>;

/// One value at one time.
struct Sample {
    FrameId frame;
    ValueId value;
    Type type;                     ///< A sequence's has no contents, and an empty optional is of kind Optional.
    std::optional<double> minimum; ///< These three are of the finite elements.
    std::optional<double> maximum;
    std::optional<double> mean;
    std::uint64_t nans = 0; ///< Both count a sequence's items too.
    std::uint64_t infinities = 0;
    std::optional<double> error;           ///< Its own, against the run that this one followed.
    std::optional<std::string_view> bytes; ///< Into the run, where it has kept them.
    std::vector<Sample> items;
    TensorId stored; ///< Where it is a weight or a Constant, which has no statistics until withStoredValues().

    bool isFinite() const { return nans == 0 && infinities == 0; }
};

/// What a run keeps however long it is.
struct RunFocus {
    std::set<ValueId> values; ///< With all their data.
    Iteration iteration;      ///< Narrows those. Of that iteration, everything is kept.
};

/// What one run of a model computed. It never changes once runModel() has returned it.
class Run {
public:
    enum class End : std::uint8_t { Ran, Failed, Refused, Crashed, Stopped };
    struct Frame {
        InstanceId instance;
        FrameId parent;
        std::uint32_t ordinal = 0; ///< Among the entries of its instance from that parent.
        std::uint32_t trips = 0;   ///< How many those are; only on the first of them that is kept.
    };
    struct Failure {
        Address place; ///< Empty where it is not known.
        FrameId frame; ///< None where the model did not load.
        QString message;
        Text explanation; ///< What the checks have to say of it.
    };

    /// What one of two runs in step knows of the other.
    struct Match {
        const Run* other = nullptr; ///< It lives as long as this one.
        bool isReference = false;
        /// The other model's value or scope for one of this; empty where there is none.
        std::function<Address(const Address&)> across;
        double tolerance = 0;
        Table<NodeId, double> errors; ///< The largest own error of each node; negative where it has none.
        Address first;                ///< Where the two part; empty where they do not.
        FrameId frame;
        Text verdict;
    };

    std::shared_ptr<const ResolvedModel> resolved;
    ProbePlan plan;
    std::string version;
    RunInputs inputs;
    End end = End::Ran;
    std::optional<Failure> failure;
    std::optional<Sample> firstNonfinite;
    Table<InstanceId, std::uint64_t> entries;
    bool keptAll = true; ///< Otherwise the middle of a long run is missing.
    QStringList notices;
    std::vector<double> outputErrors; ///< Of a follower, when it ran on its own; none where that failed.
    std::optional<Match> match;
    /// Runs once more on the same inputs. Throws Error.
    std::function<std::shared_ptr<const Run>(const RunFocus&, std::uint64_t headBytes, const Progress&)> again;

    /// Without calls, a function's only instance. None where there is none.
    InstanceId instanceAt(ScopeId scope, const CallPath& calls) const;
    const Frame& operator[](FrameId frame) const { return m_frames[frame.index()]; }
    /// The kept entries of an instance from one frame, in their order. Main's parent is none.
    std::span<const FrameId> framesIn(FrameId parent, InstanceId instance) const;
    std::uint32_t tripsIn(FrameId parent, InstanceId instance) const;
    /// None where it did not happen, or is not kept.
    FrameId frameIn(FrameId parent, InstanceId instance, std::uint32_t ordinal) const;
    Iteration iterationOf(FrameId frame) const;
    Address addressOf(FrameId frame, const Element& element) const
    {
        return {element, plan.instances[(*this)[frame].instance].calls};
    }

    /// What the value held as seen from this frame, in whose scope it may be a capture. Absent where it was not
    /// computed or not seen.
    std::optional<Sample> sample(FrameId frame, ValueId value) const;
    /// Every kept time of a value, in their order.
    std::vector<Sample> samples(ValueId value) const;
    /// What a node read, by slot; without the slots that are left out or unseen.
    std::vector<Sample> operands(FrameId frame, NodeId node) const;
    std::vector<Sample> outputs() const;
    /// The earliest with a NaN.
    std::optional<Sample> firstNan() const;
    /// Visits, in the order of time, the values that were measured against another run's.
    void forEachError(const std::function<void(FrameId, ValueId, double)>& visit) const;

    /// Null where the run has not kept it. Slow for a large tensor; throws Error.
    std::shared_ptr<const TensorData> dataOf(const Sample& sample) const;
    Sample withStoredValues(Sample sample) const;

private:
    friend class RunBuilder;

    struct Record {
        FrameId frame;
        ValueId value;
        std::uint32_t type = 0;
        std::uint32_t length = 0; ///< Of its data.
        std::uint32_t nans = 0;
        std::uint32_t infinities = 0;
        double error = -1;
        double minimum = 0;
        double maximum = 0;
        double sum = 0;
        const char* data = nullptr;
    };

    Sample sampleOf(const Record& record) const;
    std::vector<Sample> samplesIn(FrameId frame, const auto& values) const;

    std::map<std::pair<ScopeId, CallPath>, InstanceId> m_instances;
    std::deque<Frame> m_frames;
    std::vector<FrameId> m_framesByParent;
    std::deque<Record> m_records; ///< In the order of time. A sequence's items follow it.
    std::vector<std::uint32_t> m_recordsByFrame;
    std::vector<Type> m_types;
    std::deque<std::string> m_data;
};

} // namespace scopelens
