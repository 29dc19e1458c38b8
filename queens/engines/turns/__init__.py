"""The engines that count the solutions which a half or a quarter turn leaves unchanged."""
