SHOW TRANSACTIONS YIELD transactionId, database, metaData
WHERE metaData.kilolink = $role AND database = toLower($database)
RETURN collect(transactionId) AS ids
