"""A lit test format for CI, where a skipped test would be a hole in the gate."""

from typing import Any

import lit.formats
import lit.Test


class StrictShTest(lit.formats.ShTest):  # type: ignore[misc]
    def execute(self, test: Any, lit_config: Any) -> Any:
        result = super().execute(test, lit_config)
        if result.code is lit.Test.UNSUPPORTED:
            return lit.Test.Result(lit.Test.FAIL, result.output)
        return result
