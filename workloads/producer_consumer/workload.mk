producer_consumer.parallel := yes
