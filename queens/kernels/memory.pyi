from typing import final

@final
class Buffer: ...

@final
class Arena: ...

@final
class Rows: ...
