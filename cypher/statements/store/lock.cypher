// Never committed. Its uniqueness constraint makes a second writer wait until this transaction, or its connection,
// ends. No other transaction sees the node, so a user's `MATCH (n) SET ...` does not wait for it.
CREATE (:KilolinkLock {store: 'kilolink'})
