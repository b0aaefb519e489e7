"""What the OpenAPI document says that the serializers do not."""
