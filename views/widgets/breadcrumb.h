#pragma once

#include "views/diagram/view_state.h"

#include <QWidget>

namespace scopelens {

class Requests;

/// The clusters from the top down to one, each a button that goes there.
class Breadcrumb : public QWidget {
    Q_OBJECT

public:
    explicit Breadcrumb(Requests& requests, QWidget* parent = nullptr);

    void setPlace(const ResolvedModel& resolved, const ClusterKey& cluster);

    QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Crumb {
        QString title;
        Address address;

        bool operator==(const Crumb&) const = default;
    };

    void arrange();

    Requests& m_requests;
    std::vector<Crumb> m_crumbs;
};

} // namespace scopelens
