// Each store's StoreKind, which is defined in its file in this folder.
FANOUT_STORE(kHashStore)
FANOUT_STORE(kFrontierStore)
FANOUT_STORE(kBitStore)
FANOUT_STORE(kDiskStore)
