from tests.factories.accounts import PASSWORD, AdminFactory, UserFactory

__all__ = ["PASSWORD", "AdminFactory", "UserFactory"]
