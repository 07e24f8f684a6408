#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"
#include "model/support/error.h"
#include "model/support/progress.h"

#include <QString>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

class QIODevice;

namespace scopelens {

struct Model;

/// A tensor's elements in row-major order. A sparse tensor appears dense. Any thread may use one.
class TensorData {
public:
    /// Slow for a large tensor. Throws Error and Cancelled.
    TensorData(const Model& model, TensorId tensor, const Progress& progress = {});

    /// Numbers are laid out as in raw_data.
    TensorData(ElementType element, std::span<const std::int64_t> dims, std::string numbers,
        std::vector<std::string> strings = {});
    /// Absent where one of the values would change, other than by rounding a float.
    static std::optional<TensorData> ofValues(ElementType element, std::span<const std::int64_t> dims,
        const std::function<long double(std::uint64_t)>& valueAt);
    /// These two throw Error. `name` gets the name in a TensorProto.
    static TensorData fromNpy(std::string_view bytes);
    static TensorData fromProto(const std::string& bytes, std::string& name);
    bool operator==(const TensorData&) const = default;

    /// Every dimension has a size.
    const Type& type() const { return m_type; }
    std::vector<std::int64_t> dims() const;
    const std::vector<std::string>& strings() const { return m_strings; }
    std::uint64_t size() const { return m_size; }
    bool isNumeric() const { return m_type.element != ElementType::String; }
    /// Exact and plain; empty beyond the end.
    QString text(std::uint64_t index) const;
    /// A complex number's magnitude; NaN for a string and beyond the end.
    double value(std::uint64_t index) const;

    /// Of an integer or a bool, exactly; absent above the largest int64.
    std::optional<std::int64_t> integer(std::uint64_t index) const;
    /// The same for equal tensors however the file spells them. Dense numbers are laid out as in raw_data.
    std::string bytes() const;

    struct Statistics {
        std::optional<double> minimum; ///< These three are of the finite values, and absent where there are none.
        std::optional<double> maximum;
        std::optional<double> mean;
        std::uint64_t nans = 0;
        std::uint64_t infinities = 0;
        std::uint64_t zeros = 0;
        /// Bins of equal width from minimum to maximum: one where they are equal, none where they are absent.
        std::vector<std::uint64_t> histogram;
    };
    /// Slow for a large tensor. Throws Cancelled.
    Statistics statistics(int bins = 48, const Progress& progress = {}) const;

    /// Widens what NumPy lacks to float32, int8 or uint8. Throws Error and Cancelled, and then leaves
    /// an existing file as it was.
    void saveNpy(const QString& path, const Progress& progress = {}) const;

    void writeNpy(QIODevice& file, const Progress& progress) const;

private:
    /// Where element `index` is stored; absent for a sparse tensor's zeros.
    std::optional<std::uint64_t> slotOf(std::uint64_t index) const;

    Type m_type;
    std::uint64_t m_size = 0;
    std::string m_numbers;
    std::vector<std::string> m_strings;
    /// Of a sparse tensor: each stored element's index and slot, by index.
    std::optional<std::vector<std::pair<std::uint64_t, std::uint64_t>>> m_stored;
};

} // namespace scopelens
