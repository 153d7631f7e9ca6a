#include "core/mailbox.h"

#include <gtest/gtest.h>

#include <thread>

namespace floof::test {

TEST(Mailbox, LiveKeepsOnlyTheNewest) {
    Mailbox<int> mailbox(Delivery::kNewestOnly);
    mailbox.put(1);
    mailbox.put(2);
    EXPECT_EQ(mailbox.try_take(), 2);
    EXPECT_FALSE(mailbox.try_take());
    EXPECT_EQ(mailbox.dropped(), 1U);
}

TEST(Mailbox, OfflineLosesNothing) {
    Mailbox<int> mailbox(Delivery::kEveryItem);
    const std::jthread sender([&] {
        for (int item = 0; item < 500; ++item) {
            mailbox.put(item);
        }
        mailbox.close();
    });
    int expected = 0;
    while (const auto item = mailbox.take()) {
        EXPECT_EQ(*item, expected++);
    }
    EXPECT_EQ(expected, 500);
    EXPECT_FALSE(mailbox.put(0));
}

}  // namespace floof::test
