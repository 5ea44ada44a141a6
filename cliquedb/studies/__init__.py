"""Work on many networks: generating, fitting, sweeping and comparing."""
