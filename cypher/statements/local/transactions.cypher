// The running transactions, this one included.
SHOW TRANSACTIONS YIELD transactionId, database
WHERE database = 'neo4j'
RETURN transactionId
