"""What every REST route shares: input, errors, paging, rate limits and the OpenAPI schema."""
